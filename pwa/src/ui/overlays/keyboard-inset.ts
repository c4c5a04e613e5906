/**
 * Keeps `--keyboard` on the element at the height that the phone's keyboard covers. Chrome shrinks the page instead,
 * as index.html asks, and there it stays zero; Safari does not. Returns the function that stops it.
 */
export function followKeyboard(element: HTMLElement): () => void {
  const viewport = window.visualViewport;
  const measure = () => {
    const covered = viewport?.scale === 1 ? innerHeight - viewport.height - viewport.offsetTop : 0;
    element.style.setProperty('--keyboard', `${Math.max(0, Math.round(covered))}px`);
  };
  viewport?.addEventListener('resize', measure);
  viewport?.addEventListener('scroll', measure);
  return () => {
    viewport?.removeEventListener('resize', measure);
    viewport?.removeEventListener('scroll', measure);
  };
}

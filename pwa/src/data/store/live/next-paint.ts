/** A hidden page draws no frame. */
const AT_THE_LATEST_MS = 250;

/** Resolves once the next frame has been painted, for work that the screen must not wait for. */
export function nextPaint(): Promise<void> {
  return new Promise((resolve) => {
    if (typeof requestAnimationFrame !== 'function' || document.hidden) return resolve();
    requestAnimationFrame(() => setTimeout(resolve));
    setTimeout(resolve, AT_THE_LATEST_MS);
  });
}

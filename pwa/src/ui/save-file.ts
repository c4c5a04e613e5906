export function saveFile(file: File) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: file.name }).click();
  // The browser starts reading it some time after the click.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Hands the file to another app where the browser can, and saves it otherwise. */
export async function shareFile(file: File) {
  if (!navigator.canShare?.({ files: [file] })) return saveFile(file);
  try {
    await navigator.share({ files: [file] });
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === 'AbortError';
    if (!cancelled) saveFile(file);
  }
}

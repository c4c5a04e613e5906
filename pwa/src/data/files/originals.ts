// A picked file is on the disk while it is being prepared, since a phone may end the page as soon as Save is tapped.
// Failures are passed over: without its copy, the file is still prepared from memory.
import { DAY_MS } from '../../ledger/dates';
import type { Book } from '../store/book';
import type { Original } from '../store/file-db';
import type { Target } from './kept-file';
import { checkRoomFor } from './stored-files';

/** A camera's photo is smaller, and a video picked by mistake must not fill the disk. */
const LARGEST_BYTES = 30_000_000;
const ABANDONED_AFTER_MS = 7 * DAY_MS;

/** Counts one more attempt at it. `targetNow` is asked last, since the form may be saved meanwhile. */
export async function keepOriginal(book: Book, original: Original, targetNow: () => Target | undefined) {
  if (original.file.size > LARGEST_BYTES) return;
  await checkRoomFor(original.file.size)
    .then(() => book.fileDb.originals.put({ ...original, attempts: original.attempts + 1, target: targetNow() }))
    .catch(() => null);
}

export const dropOriginal = (book: Book, { id }: Original) => book.fileDb.originals.delete(id).catch(() => null);

export function addressOriginals(book: Book, trayId: string, target: Target): Promise<unknown> {
  return book.fileDb.originals
    .where({ trayId })
    .modify({ target })
    .catch(() => null);
}

/** In the order that they were picked. Those of a form that was never saved or resumed are dropped after a week. */
export async function readOriginals(book: Book): Promise<Original[]> {
  const stored = await book.fileDb.originals.toArray().catch(() => []);
  const isAbandoned = ({ target, pickedAt }: Original) =>
    !target && book.environment.now() - pickedAt > ABANDONED_AFTER_MS;
  await Promise.all(stored.filter(isAbandoned).map((original) => dropOriginal(book, original)));
  return stored
    .filter((original) => !isAbandoned(original))
    .sort((a, b) => a.pickedAt - b.pickedAt || a.place - b.place);
}

/** Whether a saved entry or invoice still waits for one. */
export async function hasAddressedOriginals(book: Book): Promise<boolean> {
  return (await readOriginals(book)).some(({ target }) => target);
}

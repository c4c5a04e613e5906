// What leaves the device: files that the server holds, past a limit; old thumbnails; and the files of abandoned drafts.
import { DAY_MS } from '../../ledger/dates';
import type { Book } from '../store/book';
import type { FileDb, StoredFile } from '../store/file-db';
import { readOutbox } from '../store/read-outbox';
import { readRefusals } from '../store/small-tables';
import { readUnsentFiles } from './unsent-files';

export const CACHE_BYTES = 50_000_000;
const THUMBNAILS = 2000;
/** A form that failed to store its draft may still be open. */
const ABANDONED_AFTER_MS = DAY_MS;

/**
 * What a draft names, or the list of unsent files, or a change that is not in the book: a server short of room drops a
 * file that it sees no row for. A name moves between these in one commit, so one read of them all cannot miss it.
 */
export async function readNeeded(book: Book): Promise<(file: StoredFile) => boolean> {
  const named = await book.read(async (tables) =>
    JSON.stringify([
      await tables.drafts.toArray(),
      await readUnsentFiles(tables),
      await readRefusals(tables),
      (await readOutbox(tables)).items.filter(({ kind }) => kind === 'attachment'),
    ]),
  );
  return ({ sha256 }) => named.includes(sha256);
}

/** The files that were used longest ago, of those in the cache. */
export function pastLimit(files: StoredFile[], limit: number): StoredFile[] {
  let total = 0;
  const newestFirst = files.filter(({ isCached }) => isCached).sort((a, b) => b.usedAt - a.usedAt);
  return newestFirst.filter(({ size }) => (total += size) > limit);
}

/** A file that has changed since it was chosen has been used again, and is left alone. */
function whileUnchanged(db: FileDb, chosen: StoredFile[], work: (file: StoredFile) => Promise<unknown>) {
  return db.transaction('rw', db.files, db.contents, async () => {
    for (const file of chosen)
      if (JSON.stringify(await db.files.get(file.sha256)) === JSON.stringify(file)) await work(file);
  });
}

export async function dropFiles(db: FileDb, chosen: StoredFile[]): Promise<void> {
  if (chosen.length === 0) return;
  await whileUnchanged(db, chosen, ({ sha256 }) => Promise.all([db.files.delete(sha256), db.contents.delete(sha256)]));
}

/** A file goes only if nothing named it at two looks a day apart, so a clock that jumps takes none by itself. */
export async function sweepAbandoned(
  { fileDb: db, environment }: Book,
  files: StoredFile[],
  isNeeded: (file: StoredFile) => boolean,
) {
  const now = environment.now();
  const drafts = files.filter(({ isCached }) => !isCached);
  const changed = drafts.filter((file) => isNeeded(file) !== (file.abandonedAt === undefined));
  if (changed.length > 0)
    await whileUnchanged(db, changed, (file) =>
      db.files.put({ ...file, abandonedAt: isNeeded(file) ? undefined : now }),
    );
  await dropFiles(
    db,
    drafts.filter((file) => !isNeeded(file) && Math.abs(now - (file.abandonedAt ?? now)) >= ABANDONED_AFTER_MS),
  );
}

export async function trimThumbnails({ thumbnails }: FileDb): Promise<void> {
  const excess = (await thumbnails.count()) - THUMBNAILS;
  if (excess > 0) await thumbnails.bulkDelete(await thumbnails.orderBy('usedAt').limit(excess).primaryKeys());
}

// A file or its thumbnail as a Blob, for the screens.
import { credentialsFor } from '../account/credentials';
import { fileTransportFor } from '../http/http';
import { limiter } from '../limiter';
import type { Book } from '../store/book';
import { fetchFile } from './fetch-file';
import type { KeptFile } from './kept-file';
import { readStoredThumbnail, storeThumbnail } from './stored-files';
import { makeThumbnail } from './thumbnail';

export type FileRef = Pick<KeptFile, 'sha256' | 'contentType'>;

/** A list's downloads leave the link, and the browser's few connections, to the sync and to the viewer. */
const downloading = limiter(2);
/** A decoded photo takes megabytes. */
const drawing = limiter(1);

/** The type is the row's, which is one of four, so no file can open as a page. */
export async function loadFile(book: Book, { sha256, contentType }: FileRef, queued?: AbortSignal): Promise<Blob> {
  const transport = fileTransportFor(credentialsFor(book.id));
  const bytes = await fetchFile(book, transport, sha256, queued && ((work) => downloading(work, queued)));
  return new Blob([bytes], { type: contentType });
}

export async function loadThumbnail(book: Book, file: FileRef, signal: AbortSignal): Promise<Blob> {
  const stored = await readStoredThumbnail(book, file.sha256).catch(() => undefined);
  if (stored) return new Blob([stored.bytes], { type: stored.type });
  const photo = await loadFile(book, file, signal);
  const thumbnail = await drawing(() => makeThumbnail(photo), signal);
  storeThumbnail(book, file.sha256, thumbnail).catch(() => null);
  return thumbnail;
}

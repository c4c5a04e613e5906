import type { ErrorCode } from '../../ledger/bahi-error';
import { currentBook, useBook } from '../store/open-book';
import { discardFiles } from './answers';
import { readFileRefusals, type FileRefusal } from './unsent-files';

export type { FileRefusal };

export function useFileRefusals(): FileRefusal[] | undefined {
  return useBook((book) => book.read(readFileRefusals), 'refused files');
}

/** By first byte: JPEG, PNG, WebP and PDF. */
const ENDINGS: Partial<Record<number, string>> = { 0xff: 'jpg', 0x89: 'png', 0x52: 'webp', 0x25: 'pdf' };

/** One at a time, for saving outside the app. */
export async function* readRefusedFiles({ hashes }: FileRefusal): AsyncGenerator<File> {
  for (const sha256 of hashes) {
    const bytes = await currentBook().fileDb.contents.get(sha256);
    if (!bytes) continue;
    const name = `bahi-${sha256.slice(0, 8)}.${ENDINGS[bytes[0]!] ?? 'bin'}`;
    yield new File([bytes], name, { type: 'application/octet-stream' });
  }
}

export const discardRefusedFiles = (code: ErrorCode) => discardFiles(currentBook(), code);

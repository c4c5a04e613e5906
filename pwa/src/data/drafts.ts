// Half-typed forms, kept in the book so that they survive a reload and are cleared by the commit that saves them.
// A draft is a convenience: failing to keep one must not stop the typing, so nothing here throws.
import { currentBook } from './open-book';

export async function readDraft<T>(key: string): Promise<T | undefined> {
  try {
    return (await currentBook().db.drafts.get(key)) as T | undefined;
  } catch {
    return undefined;
  }
}

export async function writeDraft(key: string, value: unknown): Promise<void> {
  try {
    await currentBook().write(
      async ({ drafts }) => await (value === undefined ? drafts.delete(key) : drafts.put(value, key)),
    );
  } catch {
    // Save reports a full disk.
  }
}

export function clearDraft(key: string): Promise<void> {
  return writeDraft(key, undefined);
}

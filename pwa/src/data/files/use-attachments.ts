import { useMemo } from 'react';
import type { Attachment } from '../../ledger/kinds/attachment';
import type { Book } from '../store/book';
import { isSameAnswer } from '../store/live/same-answer';
import { useBook } from '../store/open-book';
import { sharedQuery, useSharedQuery } from '../store/shared-query';
import { parentIdOf, type Target } from './kept-file';
import { isAnyAttached, readAttachmentsOf } from './read-attachments';

export function useAttachments(target: Target): Attachment[] | undefined {
  const id = parentIdOf(target);
  return useBook(async (book) => (await book.read((tables) => readAttachmentsOf(tables, [id]))).get(id) ?? [], id);
}

/** An answer that equals the last is the very same, so that neither a save nor a letter of a search draws the list again. */
function askingAnew() {
  let last: ReadonlyMap<string, Attachment[]> | undefined;
  return async (book: Book, parentIds: readonly string[]) => {
    const found = await book.read((tables) => readAttachmentsOf(tables, parentIds));
    return last && isSameAnswer([...last], [...found]) ? last : (last = found);
  };
}

export const anyAttached = sharedQuery((book) => book.read(isAnyAttached));

/**
 * For a list, by the id of each entry or bill that has any. While the list changes, the last answer stays. In a shop
 * that has none, nothing is asked and it stays undefined.
 */
export function useAttachmentsOf(parentIds: readonly string[]): ReadonlyMap<string, Attachment[]> | undefined {
  const ask = useMemo(() => askingAnew(), []);
  const ids = useSharedQuery(anyAttached) ? parentIds.join() : '';
  return useBook(ids ? (book) => ask(book, ids.split(',')) : undefined, 'attached', [ids]);
}

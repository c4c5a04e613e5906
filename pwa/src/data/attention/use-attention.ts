import * as answers from './answers';
import { readAttention, type AttentionItem } from './attention';
import type { Fields } from '../../ledger/kinds/rows';
import { commit } from '../commands';
import { useBook } from '../store/open-book';

export type { AttentionItem };

export const useAttention = () => useBook((book) => book.read(readAttention), 'attention');

/** Sends the change again on top of the row as the card showed it, with `fixes` laid over what was typed. */
export function retryAttention({ id, current }: AttentionItem, fixes?: Fields) {
  return commit(answers.retryAttention, id, fixes, current);
}

import * as answers from './answers';
import * as attention from './attention';
import type { Fields } from '../../ledger/kinds/rows';
import { commit } from '../commands';
import { useBook } from '../store/open-book';

export { canUndo } from './answers';
export { isClash, isWarning } from './refusals';

export type Answer = answers.Answer;
export type AttentionItem = attention.AttentionItem;

/** Oldest first. */
export function useAttention(): AttentionItem[] | undefined {
  return useBook((book) => book.read(attention.readAttention), 'attention');
}

export function discardAttention(id: string): Promise<Answer | undefined> {
  return commit((tx) => answers.discardAttention(tx, id));
}

/** Sends the change again on top of the row as the card showed it, with `fixes` laid over what was typed. */
export function retryAttention({ id, current }: AttentionItem, fixes?: Fields): Promise<Answer | undefined> {
  return commit((tx) => answers.retryAttention(tx, id, fixes, current));
}

export function undoAnswer(answer: Answer): Promise<void> {
  return commit((tx) => answers.undoAnswer(tx, answer));
}

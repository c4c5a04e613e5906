import { closedCash } from '../../data/entries/closed-cash';
import type { AttentionItem } from '../../data/attention/use-attention';
import type { Fields } from '../../ledger/kinds/rows';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { entriesOf } from './entries-of';

/** Sending a change again is a save like any other: it asks about a date fixed here, and about a closed day's cash. */
export async function confirmRetry(item: AttentionItem, fixes: Fields = {}): Promise<boolean> {
  const { before, after } = entriesOf(item, fixes);
  return confirmSave({
    dates: [
      { date: String(fixes.date ?? ''), use: 'happened' },
      { date: String(fixes.reminderDate ?? ''), use: 'due' },
    ],
    cash: await closedCash(before, after),
  });
}

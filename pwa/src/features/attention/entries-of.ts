import type { AttentionItem } from '../../data/attention/use-attention';
import type { CashEntry } from '../../ledger/entries/closed-days';
import type { Entry } from '../../ledger/kinds/entry';
import type { Fields } from '../../ledger/kinds/rows';

/** The entry as the book has it, and as it would be if the card's change were used. */
export function entriesOf({ kind, action, at, current, typed }: AttentionItem, fixes: Fields) {
  if (kind !== 'entry') return { before: [], after: [] };
  // An entry that was refused its id is not the row that has it.
  const held = current && (action !== 'add' || current.createdAt === at) ? [current as Entry] : [];
  return { before: held, after: [{ ...held[0], ...typed, ...fixes, deleted: action === 'delete' } as CashEntry] };
}

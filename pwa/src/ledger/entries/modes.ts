import type { CustomerKind } from '../kinds/customer';
import type { EntryType, Mode } from '../kinds/entry';

/** Goods given to a customer, or taken from a supplier, move no money. `party` is empty when there is neither. */
export function defaultMode(type: EntryType, party: CustomerKind | ''): Mode {
  const onCredit = type === 'expense' ? party === 'customer' : party === 'supplier';
  return onCredit ? 'credit' : 'cash';
}

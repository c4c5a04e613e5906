import type { Entry } from '../../ledger/kinds/entry';

const NAMES = {
  customer: { income: { cash: 'payment', credit: 'return' }, expense: { cash: 'loan', credit: 'sale' } },
  nobody: { income: { cash: 'counterSale', credit: 'purchase' }, expense: { cash: 'expense', credit: 'sale' } },
};

/** For tests: the figures of plain entries in a book with no suppliers, worked out apart from the meaning rule. */
export function plainFigures(entries: Entry[]): { entries: number; byMeaning: Record<string, number> } {
  const byMeaning: Record<string, number> = {};
  for (const { customerId, type, mode, amountPaise } of entries) {
    const name = NAMES[customerId ? 'customer' : 'nobody'][type][mode === 'credit' ? 'credit' : 'cash'];
    byMeaning[name] = (byMeaning[name] ?? 0) + amountPaise;
  }
  return { entries: entries.length, byMeaning };
}

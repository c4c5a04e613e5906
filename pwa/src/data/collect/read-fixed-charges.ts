import { withFixedCharges } from '../../ledger/collect/fixed-charges';
import { creditDaysOf } from '../../ledger/customers/credit-days';
import { addDays, monthOf } from '../../ledger/dates';
import { knownDuePaise } from '../../ledger/entries/balance';
import type { Entry } from '../../ledger/kinds/entry';
import { getOrAdd, groupBy } from '../../ledger/maps';
import type { EntrySummary } from '../../ledger/search/index-filter';
import type { Maturity } from '../../ledger/collect/due-dates';
import type { CustomerView } from '../customers/read-customers';
import { findDeliveries } from '../deliveries/read-day';
import type { HomeOrder } from '../deliveries/read-orders';
import type { Book } from '../store/book';

type Round = { orders: HomeOrder[]; left: ReadonlySet<string>; recent: EntrySummary[]; today: string };

/** Makes this month's unpaid rent and fees overdue. A shop that has no such order reads nothing here. */
export async function withChargesDue<Home extends CustomerView & { maturity?: Maturity }>(
  book: Book,
  customers: Home[],
  { orders, left, recent, today }: Round,
): Promise<Home[]> {
  const fixed = orders.filter(({ repeat, home }) => repeat === 'monthly' && creditDaysOf(home) === 0);
  if (fixed.length === 0) return customers;
  const month = monthOf(today);
  const find = await book.read((tables) => findDeliveries(tables, month));
  const chargesOf = new Map<string, Entry[]>();
  for (let date = `${month}-01`; date < today; date = addDays(date, 1)) {
    for (const { id, home } of fixed) {
      const entry = find(id, date);
      if (entry && !entry.deleted) getOrAdd(chargesOf, home.id, () => []).push(entry);
    }
  }
  const entriesOf = groupBy(
    recent.filter(({ date }) => date > month),
    ({ customerId }) => customerId,
  );
  return customers.map((home) => {
    const charges = chargesOf.get(home.id);
    if (!charges) return home;
    const account = { duePaise: knownDuePaise(home), maturity: home.maturity, thisMonth: entriesOf.get(home.id) ?? [] };
    return { ...home, maturity: withFixedCharges({ ...account, charges, hasLeft: left.has(home.id) }, today) };
  });
}

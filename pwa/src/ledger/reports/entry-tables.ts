// The reports that need only a period's entries, oldest first, with no deleted ones.
import { effectPaise } from '../balance';
import { monthOf } from '../dates';
import type { Entry, EntryType } from '../rows';
import { largestFirst, tabulate, type Grouping, type Layout, type NamedEntry, type Table } from './table';

/** Goods on credit, returns and discounts all have the mode `credit`. */
export const movedMoney = (entry: Entry) => entry.mode !== 'credit';

const paiseIf = (type: EntryType, moved: boolean) => (entry: Entry) =>
  entry.type === type && movedMoney(entry) === moved ? entry.amountPaise : 0;

export const MONEY = { moneyIn: paiseIf('income', true), moneyOut: paiseIf('expense', true) };
export const MONEY_AND_CREDIT = {
  ...MONEY,
  givenOnCredit: paiseIf('expense', false),
  takenOnCredit: paiseIf('income', false),
};

const KEYS: Record<Grouping, (entry: Entry) => string> = {
  category: (entry) => entry.category,
  customer: (entry) => entry.customerId,
  mode: (entry) => entry.mode,
  day: (entry) => entry.date,
  month: (entry) => monthOf(entry.date),
  entry: (entry) => entry.id,
};

type EntryLayout = Pick<Layout<NamedEntry>, 'id' | 'measures' | 'keys'> & { by: Grouping };

export function tabulateEntries(entries: NamedEntry[], layout: EntryLayout): Table {
  return tabulate(entries, { ...layout, keyOf: KEYS[layout.by], sourceOf: (entry) => entry });
}

/** Money handed back on a credit note undoes a payment. It is neither new credit nor spending. */
const isRefund = (entry: Entry) => Boolean(entry.invoiceId) && MONEY.moneyOut(entry) > 0;

const TRADE = {
  given: (entry: Entry) => (entry.type === 'expense' && !isRefund(entry) ? entry.amountPaise : 0),
  collected: (entry: Entry) => (isRefund(entry) ? -entry.amountPaise : MONEY.moneyIn(entry)),
  letGo: MONEY_AND_CREDIT.takenOnCredit,
  change: effectPaise,
};

const ofCustomers = (entries: NamedEntry[], supplierIds: Set<string>) =>
  entries.filter(({ customerId }) => customerId !== '' && !supplierIds.has(customerId));

export function creditByMonth(entries: NamedEntry[], supplierIds: Set<string>): Table {
  return tabulateEntries(ofCustomers(entries, supplierIds), { id: 'months', by: 'month', measures: TRADE });
}

export function topCustomers(entries: NamedEntry[], supplierIds: Set<string>): Table {
  const measures = { given: TRADE.given, collected: TRADE.collected };
  const table = tabulateEntries(ofCustomers(entries, supplierIds), { id: 'top', by: 'customer', measures });
  return largestFirst(table, 'given');
}

/** Money that the shop paid out for itself or to suppliers. A loan to a customer is still owed, so it is not spent. */
export function spendingByCategory(entries: NamedEntry[], supplierIds: Set<string>): Table {
  const spent = entries.filter(
    (entry) =>
      MONEY.moneyOut(entry) > 0 && !isRefund(entry) && (entry.customerId === '' || supplierIds.has(entry.customerId)),
  );
  const table = tabulateEntries(spent, { id: 'spending', by: 'category', measures: { amount: MONEY.moneyOut } });
  return largestFirst(table, 'amount');
}

export function customTable(entries: NamedEntry[], by: Grouping): Table {
  const measures = by === 'entry' ? MONEY_AND_CREDIT : { entries: () => 1, ...MONEY_AND_CREDIT };
  const table = tabulateEntries(entries, { id: 'custom', by, measures });
  const isByDate = by === 'day' || by === 'month' || by === 'entry';
  return isByDate ? table : largestFirst(table, 'moneyIn', 'moneyOut', 'givenOnCredit', 'takenOnCredit');
}

import { isDate } from '../../ledger/dates';
import { isCreditNote } from '../../ledger/invoices/invoice';
import { billKey } from '../../ledger/purchases/bill-number';
import type { Purchase } from '../../ledger/purchases/purchase';
import { findAccounts } from '../customers/find-customers';
import { withUnsent } from '../invoices/with-unsent';
import { isInRange, type DateRange } from '../reports/read-totals';
import type { Overlay } from '../store/overlay';
import type { Tables } from '../store/tables';

export async function findPurchase(tables: Tables, overlay: Overlay, id: string): Promise<Purchase | null> {
  return overlay.purchases.get(id) ?? (await tables.purchases.get(id)) ?? null;
}

/** Oldest first, cancelled ones too. */
export async function findReturns(tables: Tables, overlay: Overlay, id: string): Promise<Purchase[]> {
  const confirmed = await tables.purchases.where('againstId').equals(id).toArray();
  return withUnsent(confirmed, overlay.purchases, ({ againstId }) => againstId === id);
}

/** Purchases and returns, oldest first, cancelled ones too. */
export async function readPurchasesBetween(tables: Tables, overlay: Overlay, range: DateRange): Promise<Purchase[]> {
  const dates = tables.purchases.where('date').between(range.from || '0', range.to || '9', true, true);
  return withUnsent(await dates.toArray(), overlay.purchases, ({ date }) => isInRange(date, range));
}

/** The same, of one supplier and of those merged with them. */
export async function readPurchasesFrom(tables: Tables, overlay: Overlay, supplierId: string): Promise<Purchase[]> {
  const ids = (await findAccounts(tables, overlay)).membersOf(supplierId);
  const confirmed = await Promise.all(ids.map((id) => tables.purchases.where('customerId').equals(id).toArray()));
  return withUnsent(confirmed.flat(), overlay.purchases, ({ customerId }) => ids.includes(customerId));
}

const isStandingBill = (purchase: Purchase) => !purchase.cancelled && !isCreditNote(purchase);

/** Those of a supplier's bills that stand and have this number. */
export function numberedAlike(bills: Purchase[], bill: Pick<Purchase, 'number' | 'date'>): Purchase[] {
  const key = isDate(bill.date) && billKey(bill);
  return key ? bills.filter((other) => isStandingBill(other) && billKey(other) === key) : [];
}

/** Enough to hold what a shop buys again and again, without reading years of bills. */
const RECENT = 300;

/** The latest purchases that stand, newest first. */
export async function readRecentPurchases(tables: Tables, overlay: Overlay): Promise<Purchase[]> {
  const confirmed = await tables.purchases.orderBy('date').reverse().limit(RECENT).toArray();
  return withUnsent(confirmed, overlay.purchases, () => true)
    .filter(isStandingBill)
    .reverse();
}

import { isOverCredited } from '../../ledger/invoices/credit-note';
import { isCreditNote } from '../../ledger/invoices/invoice';
import { groupBy } from '../../ledger/maps';
import { billKey } from '../../ledger/purchases/bill-number';
import type { Purchase } from '../../ledger/purchases/purchase';
import { findAccounts } from '../customers/find-customers';
import { billsToCheck, warnOfClash } from '../invoices/clash-warnings';
import { indexBills } from '../stock/index-bills';
import { NO_OVERLAY } from '../store/overlay';
import type { RowStore } from '../store/row-store';
import type { Tables } from '../store/tables';
import { findPurchase, findReturns, numberedAlike, readPurchasesBetween, readPurchasesFrom } from './read-purchases';

const AUDITED_AT_ONCE = 200;

const after = (tables: Tables, id: string, count: number) =>
  tables.purchases.where('id').above(id).limit(count).toArray();

export const purchaseStore: RowStore<Purchase> = {
  put: storePurchases,
  clear: (tables) => tables.purchases.clear(),
  find: findPurchase,
  list: (tables, overlay) => readPurchasesBetween(tables, overlay, {}),
  readAfter: async (tables, key, count) => (await after(tables, key, count)).map((row) => ({ key: row.id, row })),
  async audit(book, sum) {
    for (let last: string | undefined = ''; last !== undefined;) {
      const from: string = last;
      const rows = await book.read((tables) => after(tables, from, AUDITED_AT_ONCE));
      sum.add(rows);
      last = rows.at(-1)?.id;
    }
    return true;
  },
};

async function storePurchases(tables: Tables, purchases: Purchase[]): Promise<void> {
  const { checked } = await billsToCheck(tables, purchases);
  const stored = await tables.purchases.bulkGet(checked.map(({ id }) => id));
  await tables.purchases.bulkPut(purchases);
  await indexBills(tables, 'purchase', purchases, stored);
  const news = checked.filter(({ cancelled }, index) => stored[index]?.cancelled !== cancelled);
  await checkNumbers(
    tables,
    news.filter((purchase) => !isCreditNote(purchase) && billKey(purchase) !== ''),
  );
  const returned = news.filter(({ againstId, cancelled }) => againstId || cancelled);
  await Promise.all(returned.map(({ id, againstId }) => checkReturns(tables, againstId || id)));
}

/** Two people can each enter one paper on a phone that is offline. */
async function checkNumbers(tables: Tables, purchases: Purchase[]): Promise<void> {
  if (purchases.length === 0) return;
  const accounts = await findAccounts(tables, NO_OVERLAY);
  for (const [supplierId, news] of groupBy(purchases, ({ customerId }) => accounts.idOf(customerId))) {
    const bills = groupBy(await readPurchasesFrom(tables, NO_OVERLAY, supplierId), billKey);
    for (const purchase of news) {
      const key = billKey(purchase);
      const twins = numberedAlike(bills.get(key) ?? [], purchase);
      await warnOfClash(tables, 'bill_repeated', supplierId + key, twins.length > 1 && twins.at(-1)!);
    }
  }
}

async function checkReturns(tables: Tables, id: string): Promise<void> {
  const [purchase, returns] = await Promise.all([tables.purchases.get(id), findReturns(tables, NO_OVERLAY, id)]);
  if (purchase && returns.length > 0)
    await warnOfClash(tables, 'over_returned', id, isOverCredited(purchase, returns) && purchase);
}

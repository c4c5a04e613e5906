import type { Invoice } from '../../ledger/invoices/invoice';
import type { Buying } from '../../ledger/purchases/buying';
import type { Purchase } from '../../ledger/purchases/purchase';
import { commitDraft } from '../commands';
import { keepPartyDetails } from '../invoices/party-details';
import type { Book } from '../store/book';
import { currentBook, useBook } from '../store/open-book';
import { readOverlay } from '../store/overlay';
import { numberedAlike, readPurchasesFrom, readRecentPurchases } from './read-purchases';
import * as purchases from './write-purchases';

const readFrom = (book: Book, supplierId: string) =>
  book.read(async (tables) => readPurchasesFrom(tables, await readOverlay(tables), supplierId));

/** Oldest first, with returns and cancelled ones. */
export function usePurchasesFrom(supplierId: string): Purchase[] | undefined {
  return useBook((book) => readFrom(book, supplierId), `purchases from ${supplierId}`);
}

export async function findRepeats(bill: Pick<Purchase, 'customerId' | 'number' | 'date'>): Promise<Purchase[]> {
  return numberedAlike(await readFrom(currentBook(), bill.customerId), bill);
}

export function useRecentPurchases(): Purchase[] | undefined {
  return useBook(
    (book) => book.read(async (tables) => readRecentPurchases(tables, await readOverlay(tables))),
    'recent purchases',
  );
}

export function recordPurchase(id: string, buying: Buying, paidToday: boolean, draft: string): Promise<Invoice> {
  return commitDraft(draft, async (tx) =>
    keepPartyDetails(tx, await purchases.recordPurchase(tx, id, buying, paidToday)),
  );
}

import type { Invoice } from '../../ledger/invoices/invoice';
import { kindOfBill } from '../../ledger/purchases/purchase';
import { isCopyComplete } from '../customers/read-balances';
import type { Tables } from '../store/tables';

type Clash = 'number_repeated' | 'over_credited' | 'bill_repeated' | 'over_returned';

/** Puts a clash under Needs attention, or takes it away once it has been fixed. */
export async function warnOfClash(tables: Tables, code: Clash, key: string, invoice: Invoice | false): Promise<void> {
  const id = `${code} ${key}`;
  if (!invoice) return await tables.attention.delete(id);
  const about = {
    kind: kindOfBill(invoice),
    rowId: invoice.id,
    action: 'add',
    at: invoice.createdAt,
    invoice,
  } as const;
  await tables.attention.put({ id, code, source: 'clash', ...about, typed: {}, reason: '' });
}

/** Those of the arriving bills that may bring a clash, and the ids that this device has sent. */
export async function billsToCheck<B extends Invoice>(tables: Tables, bills: B[]) {
  const sent = new Set((await tables.outbox.toArray()).map(({ rowId }) => rowId));
  // A first sync brings the shop's past, whose clashes the owner has been told of already.
  const complete = await isCopyComplete(tables);
  return { sent, checked: bills.filter(({ id }) => complete || sent.has(id)) };
}

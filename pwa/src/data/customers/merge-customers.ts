import { survivorOf } from '../../ledger/customers/accounts';
import { BahiError } from '../../ledger/bahi-error';
import { findCustomers } from './find-customers';
import { readOverlay } from '../store/overlay';
import type { WriteTx } from '../store/queue';
import { editCustomer } from './write-customers';

async function readCustomersNow({ tables }: WriteTx, ...needed: string[]) {
  const customers = await findCustomers(tables, await readOverlay(tables));
  if (!needed.every((id) => customers.has(id))) throw new BahiError('customer_not_found');
  return customers;
}

/** Shows one account's entries on another's page. No entry is rewritten, so the way back is exact. */
export async function mergeCustomers(tx: WriteTx, mergedId: string, survivorId: string): Promise<void> {
  if (mergedId === survivorId) throw new BahiError('bad_value', { field: 'mergedInto' });
  const customers = await readCustomersNow(tx, mergedId, survivorId);
  const [from, into] = [survivorOf(mergedId, customers), survivorOf(survivorId, customers)];
  if (from === into) return;
  await editCustomer(tx, from, { mergedInto: into });
  // What is owed must not go out of sight.
  if (!customers.get(from)?.archived) await editCustomer(tx, into, { archived: false });
}

export async function unmergeCustomer(tx: WriteTx, mergedId: string): Promise<void> {
  const customers = await readCustomersNow(tx, mergedId);
  const survivorId = survivorOf(mergedId, customers);
  if (survivorId === mergedId) return;
  // The survivor of a cycle has a link too, which would come into force once the cycle is cut.
  await editCustomer(tx, survivorId, { mergedInto: '' });
  await editCustomer(tx, mergedId, { mergedInto: '' });
}

import { survivorOf } from '../../ledger/customers/accounts';
import { BahiError } from '../../ledger/bahi-error';
import { detailsToGiveBack, detailsToKeep, type Details } from '../../ledger/customers/merged-details';
import { findCustomers } from './find-customers';
import { withdrawLateDetails } from './late-details';
import { readCustomer, type CustomerView } from './read-customers';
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

/** A reminder date that has lapsed counts as none. */
export function detailsOnMerging(survivor: CustomerView, other: CustomerView): Details {
  return detailsToKeep({ ...survivor, reminderDate: survivor.remindOn }, { ...other, reminderDate: other.remindOn });
}

/** A merge, with the details that go along with it. */
export async function joinAccounts(tx: WriteTx, mergedId: string, survivorId: string): Promise<void> {
  const [merged, survivor] = [await readCustomer(tx.tables, mergedId), await readCustomer(tx.tables, survivorId)];
  if (!merged || !survivor) throw new BahiError('customer_not_found');
  if (merged.id === survivor.id) return;
  await mergeCustomers(tx, merged.id, survivor.id);
  await editCustomer(tx, survivor.id, detailsOnMerging(survivor, merged));
}

export async function separateAccounts(tx: WriteTx, mergedId: string): Promise<void> {
  const customers = await readCustomersNow(tx);
  const merged = customers.get(mergedId);
  const survivor = customers.get(merged?.mergedInto ?? '');
  if (!merged || !survivor || survivorOf(mergedId, customers) === mergedId) return;
  await unmergeCustomer(tx, mergedId);
  await withdrawLateDetails(tx.tables, mergedId);
  await editCustomer(tx, survivor.id, detailsToGiveBack(survivor, merged));
  // Two devices merged them in opposite directions, so each took from the other.
  if (survivor.mergedInto === mergedId) await editCustomer(tx, mergedId, detailsToGiveBack(merged, survivor));
}

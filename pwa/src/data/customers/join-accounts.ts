// A merge with the details that go along with it, each way in one transaction.
import { survivorOf } from '../../ledger/customers/accounts';
import { BahiError } from '../../ledger/bahi-error';
import { detailsToGiveBack, detailsToKeep, type Details } from '../../ledger/customers/merged-details';
import { findCustomers } from './find-customers';
import { withdrawLateDetails } from './late-details';
import { mergeCustomers, unmergeCustomer } from './merge-customers';
import { readOverlay } from '../store/overlay';
import type { WriteTx } from '../store/queue';
import { readCustomer, type CustomerView } from './read-customers';
import { editCustomer } from './write-customers';

/** A reminder date that has lapsed counts as none. */
export function detailsOnMerging(survivor: CustomerView, other: CustomerView): Details {
  return detailsToKeep({ ...survivor, reminderDate: survivor.remindOn }, { ...other, reminderDate: other.remindOn });
}

export async function joinAccounts(tx: WriteTx, mergedId: string, survivorId: string): Promise<void> {
  const [merged, survivor] = [await readCustomer(tx.tables, mergedId), await readCustomer(tx.tables, survivorId)];
  if (!merged || !survivor) throw new BahiError('customer_not_found');
  if (merged.id === survivor.id) return;
  await mergeCustomers(tx, merged.id, survivor.id);
  await editCustomer(tx, survivor.id, detailsOnMerging(survivor, merged));
}

export async function separateAccounts(tx: WriteTx, mergedId: string): Promise<void> {
  const customers = await findCustomers(tx.tables, await readOverlay(tx.tables));
  const merged = customers.get(mergedId);
  const survivor = customers.get(merged?.mergedInto ?? '');
  if (!merged || !survivor || survivorOf(mergedId, customers) === mergedId) return;
  await unmergeCustomer(tx, mergedId);
  await withdrawLateDetails(tx.tables, mergedId);
  await editCustomer(tx, survivor.id, detailsToGiveBack(survivor, merged));
  // Two devices merged them in opposite directions, so each took from the other.
  if (survivor.mergedInto === mergedId) await editCustomer(tx, mergedId, detailsToGiveBack(merged, survivor));
}

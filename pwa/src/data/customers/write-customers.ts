import { BahiError } from '../../ledger/bahi-error';
import { survivorOf } from '../../ledger/customers/accounts';
import { detailsOf } from '../../ledger/customers/merged-details';
import { OPENING_CATEGORY } from '../../ledger/entries/meaning';
import { CUSTOMER, type Customer, type CustomerFields, type NewCustomer } from '../../ledger/kinds/customer';
import { differing } from '../../ledger/kinds/edits';
import type { EntryFields } from '../../ledger/kinds/entry';
import { cleanFields } from '../../ledger/kinds/field-rules';
import { addEntry } from '../entries/write-entries';
import { queueEdit } from '../store/changes';
import { readOverlay, type Overlay } from '../store/overlay';
import { checkRoomForCustomer } from '../store/plan-checks';
import type { WriteTx } from '../store/queue';
import { addRow, requireRow } from '../store/write-rows';
import { findCustomers } from './find-customers';

/** `date` is since when it has been owed. With none it is dated today, and its age is unknown. */
export type Opening = Pick<EntryFields, 'type' | 'amountPaise'> & { note?: string; date?: string };

/** Returns the id that the customer got: see `addRow`. */
export async function addCustomer(tx: WriteTx, id: string, typed: NewCustomer, opening?: Opening): Promise<string> {
  const before = await readOverlay(tx.tables);
  const { id: customerId, isNew } = await addRow(tx, 'customer', id, typed);
  if (isNew) await checkRoomForCustomer(tx.tables, before);
  if (isNew && opening) {
    const entry = { ...opening, customerId, category: OPENING_CATEGORY, mode: 'credit' } as const;
    await addEntry(tx, tx.book.environment.newId(), entry);
  }
  return customerId;
}

/** `shown` is the customer as the form showed them, or else the id of one who is changed as they now stand. */
export async function editCustomer(
  tx: WriteTx,
  shown: Customer | string,
  typed: Partial<CustomerFields>,
): Promise<void> {
  const cleaned = cleanFields<CustomerFields>(CUSTOMER.fields, typed);
  const before = await readOverlay(tx.tables);
  const current = await requireRow(tx.tables, before, 'customer', typeof shown === 'string' ? shown : shown.id);
  const opened = typeof shown === 'string' ? current : shown;
  const { row, accepted } = await queueEdit(tx, 'customer', {
    opened,
    current,
    wanted: differing(opened, cleaned),
    // A merge puts the details out of sight, so it says which it knew of.
    alsoSeen: ({ mergedInto }) => (mergedInto ? detailsOf(opened) : {}),
  });
  if (accepted.archived === false) await checkRoomForCustomer(tx.tables, before);
  if (accepted.mergedInto) await checkSurvivor(tx, before, row, accepted.mergedInto);
}

async function checkSurvivor({ tables }: WriteTx, overlay: Overlay, merged: Customer, intoId: string): Promise<void> {
  const customers = await findCustomers(tables, overlay);
  const survivor = customers.get(survivorOf(intoId, customers));
  if (!survivor) throw new BahiError('customer_not_found');
  if (survivor.kind !== merged.kind) throw new BahiError('merge_kinds_differ');
}

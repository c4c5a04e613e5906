// One device changed a customer's details while another merged them away. Both changes are in the book, but no page
// shows a merged customer's details, so the device that came second offers them for the survivor.
import { survivorOf } from '../../ledger/customers/accounts';
import { lateDetails } from '../../ledger/customers/merged-details';
import type { Customer } from '../../ledger/kinds/customer';
import { isEmpty } from '../../ledger/kinds/edits';
import { unwindHistory } from '../../ledger/kinds/history';
import type { Fields } from '../../ledger/kinds/rows';
import { readItem } from '../store/buckets';
import { readOverlay } from '../store/overlay';
import type { BookItem, Tables } from '../store/tables';
import { findCustomers } from './find-customers';

/** The customer's values as the merge knew them, in each field where one of these changes may have crossed it. */
function knownToMerge(merged: Customer, own: BookItem[]): Fields {
  const { steps } = unwindHistory(merged);
  const since = steps.slice(steps.findLastIndex(({ change }) => change.old?.mergedInto !== undefined));
  return since.reduceRight<Fields>((known, { change }, index) => {
    const mutation = own.find((item) => item.mutation.id === change.id)?.mutation;
    if (mutation?.name !== 'customer.edit') return known;
    return { ...known, ...(index === 0 ? mutation.args.seen : change.old) };
  }, {});
}

/** `applied` have just left the outbox, and the confirmed rows hold them. */
export async function offerLateDetails(tables: Tables, applied: BookItem[]): Promise<void> {
  const edits = applied.filter(({ mutation }) => mutation.name === 'customer.edit');
  for (const [id, { mutation }] of new Map(edits.map((item) => [item.rowId, item]))) {
    const merged = await readItem(tables.customers, id);
    if (!merged?.mergedInto) continue;
    const customers = await findCustomers(tables, await readOverlay(tables));
    const survivor = customers.get(survivorOf(id, customers));
    if (!survivor || survivor.id === id) continue;
    const typed = lateDetails(survivor, merged, knownToMerge(merged, edits));
    if (isEmpty(typed)) continue;
    await tables.attention.put({
      id: `late ${mutation.id}`,
      at: mutation.at,
      code: 'edit_conflict',
      source: 'refused',
      kind: 'customer',
      rowId: survivor.id,
      action: 'edit',
      typed,
      reason: '',
      from: { id, name: merged.name },
    });
  }
}

/** Once the two are apart, one's details are no longer the other's. */
export async function withdrawLateDetails(tables: Tables, mergedId: string): Promise<void> {
  const offers = (await tables.attention.toArray()).filter(({ from }) => from?.id === mergedId);
  if (offers.length > 0) await tables.attention.bulkDelete(offers.map(({ id }) => id));
}

import { survivorOf } from '../../ledger/customers/accounts';
import { BahiError } from '../../ledger/bahi-error';
import { isEmpty } from '../../ledger/kinds/edits';
import { changedFields, cleanFields, CUSTOMER_RULES } from '../../ledger/kinds/field-rules';
import { unwindHistory } from '../../ledger/kinds/history';
import { isId } from '../../ledger/identifiers';
import { OPENING_CATEGORY } from '../../ledger/entries/meaning';
import { detailsOf } from '../../ledger/customers/merged-details';
import type { Customer, CustomerFields, EntryFields } from '../../ledger/kinds/rows';
import { siblingId } from '../store/ids';
import { findCustomer, findCustomers } from './find-customers';
import { readOverlay, type Overlay } from '../store/overlay';
import { checkRoomForCustomer } from '../store/plan-checks';
import { queue, queueEdit, type WriteTx } from '../store/queue';
import { addEntry } from '../entries/write-entries';

export type NewCustomer = Pick<CustomerFields, 'name'> & Partial<CustomerFields>;
/** `date` is since when it has been owed. With none it is dated today, and its age is unknown. */
export type Opening = Pick<EntryFields, 'type' | 'amountPaise'> & { note?: string; date?: string };

export const BLANK_CUSTOMER: CustomerFields = {
  name: '',
  phone: '',
  email: '',
  address: '',
  category: '',
  kind: 'customer',
  gstin: '',
  state: '',
  reminderDate: '',
  archived: false,
  creditLimitPaise: 0,
  language: '',
  smsAlerts: false,
  emailAlerts: false,
  lastContact: '',
};

/** Gives the customer's id. As with an entry, a repeat adds nothing, and other fields under a used id get a new one. */
export async function addCustomer(tx: WriteTx, id: string, typed: NewCustomer, opening?: Opening): Promise<string> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  const fields = {
    ...BLANK_CUSTOMER,
    ...cleanFields<CustomerFields>(CUSTOMER_RULES, { ...typed, name: typed.name ?? '' }),
  };
  const overlay = await readOverlay(tx.tables);
  const existing = await findCustomer(tx.tables, overlay, id);
  if (existing) {
    const isRepeat = isEmpty(changedFields<CustomerFields>(unwindHistory(existing).first, fields));
    return isRepeat ? id : await addCustomer(tx, siblingId(id, fields), fields, opening);
  }
  await checkRoomForCustomer(tx.tables, overlay);
  await queue(tx, { name: 'customer.add', args: { id, fields } });
  if (opening) {
    const entry = { ...opening, customerId: id, category: OPENING_CATEGORY, mode: 'credit' } as const;
    await addEntry(tx, tx.book.environment.newId(), entry);
  }
  return id;
}

/** `opened` is the customer as the form showed them, or else the id of one who is changed as they now stand. */
export async function editCustomer(
  tx: WriteTx,
  opened: Customer | string,
  typed: Partial<CustomerFields>,
): Promise<void> {
  const wanted = cleanFields<CustomerFields>(CUSTOMER_RULES, typed);
  const id = typeof opened === 'string' ? opened : opened.id;
  const overlay = await readOverlay(tx.tables);
  const current = await findCustomer(tx.tables, overlay, id);
  if (!current) throw new BahiError('customer_not_found');
  const edit = { opened: typeof opened === 'string' ? current : opened, current, wanted };
  const made = await queueEdit(tx, edit, ({ fields, seen }) => {
    // A merge puts the details out of sight, so it says which it knew of.
    const details = fields.mergedInto ? detailsOf(edit.opened) : {};
    return { name: 'customer.edit', args: { id, fields, ...(seen && { seen: { ...details, ...seen } }) } };
  });
  if (made.archived === false) await checkRoomForCustomer(tx.tables, overlay);
  if (made.mergedInto) await checkSurvivor(tx, overlay, { ...current, ...made }, made.mergedInto);
}

async function checkSurvivor({ tables }: WriteTx, overlay: Overlay, merged: Customer, intoId: string): Promise<void> {
  const customers = await findCustomers(tables, overlay);
  const survivor = customers.get(survivorOf(intoId, customers));
  if (!survivor) throw new BahiError('customer_not_found');
  if (survivor.kind !== merged.kind) throw new BahiError('merge_kinds_differ');
}

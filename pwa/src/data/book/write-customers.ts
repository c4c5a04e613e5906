import { BahiError } from '../../ledger/bahi-error';
import { changedFields, cleanFields, CUSTOMER_RULES } from '../../ledger/field-rules';
import { rewind } from '../../ledger/history';
import { isId } from '../../ledger/identifiers';
import { OPENING_CATEGORY } from '../../ledger/meaning';
import type { CustomerFields, EntryFields } from '../../ledger/rows';
import { siblingId } from '../ids';
import { readOverlay } from './overlay';
import { checkRoomForCustomer } from './plan-checks';
import { queue, type Pen } from './queue';
import { findCustomer } from './read-customers';
import { addEntry, isEmpty } from './write-entries';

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
export async function addCustomer(pen: Pen, id: string, typed: NewCustomer, opening?: Opening): Promise<string> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  const fields = {
    ...BLANK_CUSTOMER,
    ...cleanFields<CustomerFields>(CUSTOMER_RULES, { ...typed, name: typed.name ?? '' }),
  };
  const overlay = await readOverlay(pen.tables);
  const held = await findCustomer(pen.tables, overlay, id);
  if (held) {
    const isRepeat = isEmpty(changedFields<CustomerFields>(rewind(held).first, fields));
    return isRepeat ? id : await addCustomer(pen, siblingId(id, fields), fields, opening);
  }
  await checkRoomForCustomer(pen.tables, overlay);
  await queue(pen, { name: 'customer.add', args: { id, fields } });
  if (opening) {
    const entry = { ...opening, customerId: id, category: OPENING_CATEGORY, mode: 'credit' } as const;
    await addEntry(pen, pen.book.surroundings.newId(), entry);
  }
  return id;
}

export async function editCustomer(pen: Pen, id: string, typed: Partial<CustomerFields>): Promise<void> {
  const wanted = cleanFields<CustomerFields>(CUSTOMER_RULES, typed);
  const overlay = await readOverlay(pen.tables);
  const customer = await findCustomer(pen.tables, overlay, id);
  if (!customer) throw new BahiError('customer_not_found');
  const fields = changedFields<CustomerFields>(customer, wanted);
  if (fields.archived === false) await checkRoomForCustomer(pen.tables, overlay);
  if (!isEmpty(fields)) await queue(pen, { name: 'customer.edit', args: { id, fields } });
}

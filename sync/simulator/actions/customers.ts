import { addCustomer, editCustomer } from '../../../pwa/src/data/book/write-customers';
import { editProfile } from '../../../pwa/src/data/book/write-profile';
import type { CustomerFields } from '../../../pwa/src/ledger/rows';
import type { Weighted } from '../random';
import type { Action, Deed } from './action';
import { pickContested } from './entries';

export function addingCustomer(id: string, name: string): Deed<string> {
  return { write: (pen) => addCustomer(pen, id, { name }), typed: { rowId: id, values: { name } } };
}

export function editingCustomer(id: string, fields: Partial<CustomerFields>): Deed {
  return { write: (pen) => editCustomer(pen, id, fields), typed: { rowId: id, values: fields } };
}

const add: Action = (world) => addingCustomer(world.random.id(), `किशन ${world.mark()}`);

const addWithOpeningBalance: Action = (world) => {
  const [id, name] = [world.random.id(), `ਪ੍ਰਿੰਸ ${world.mark()}`];
  const opening = { type: 'expense', amountPaise: world.random.between(1, 500_000), note: world.mark() } as const;
  return { ...addingCustomer(id, name), write: (pen) => addCustomer(pen, id, { name }, opening), most: 2 };
};

const edit: Action = (world, { customers }) => {
  const customer = pickContested(world.random, customers);
  return (
    customer && editingCustomer(customer.id, { [world.random.pick(['name', 'address', 'category'])]: world.mark() })
  );
};

const archiveOrRevive: Action = ({ random }, { customers }) => {
  const customer = pickContested(random, customers);
  return customer && { write: (pen) => editCustomer(pen, customer.id, { archived: !customer.archived }) };
};

const editOwnProfile: Action = (world) => {
  const values = { [world.random.pick(['name', 'businessName', 'about'])]: world.mark() };
  return { write: (pen) => editProfile(pen, values), typed: { rowId: '', values } };
};

export const CUSTOMER_ACTIONS: Weighted<Action> = [
  [3, add],
  [2, addWithOpeningBalance],
  [6, edit],
  [3, archiveOrRevive],
  [3, editOwnProfile],
];

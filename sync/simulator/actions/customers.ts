import { mergeCustomers, unmergeCustomer } from '../../../pwa/src/data/customers/merge-customers';
import { addCustomer, editCustomer } from '../../../pwa/src/data/customers/write-customers';
import { editProfile } from '../../../pwa/src/data/profile/write-profile';
import type { Profile, ProfileFields } from '../../../pwa/src/ledger/kinds/profile';
import type { Customer, CustomerFields } from '../../../pwa/src/ledger/kinds/customer';
import type { Row } from '../model/rows';
import type { Weighted } from '../random';
import type { Screen } from '../screen';
import type { World } from '../world';
import type { Action, Save } from './action';
import { pickContested } from './entries';

export function addingCustomer(id: string, name: string): Save<string> {
  return { write: (tx) => addCustomer(tx, id, { name }), typed: { rowId: id, values: { name } } };
}

export function editingCustomer(opened: Customer, fields: Partial<CustomerFields>): Save {
  return {
    write: (tx) => editCustomer(tx, opened, fields),
    typed: { rowId: opened.id, values: fields },
    saw: opened,
  };
}

export function editingProfile(opened: Profile, values: Partial<ProfileFields>): Save {
  return { write: (tx) => editProfile(tx, values, { opened }), typed: { rowId: '', values }, saw: opened };
}

/** One or two of a few fields, so that devices change the same ones and different ones. */
function someTexts(world: World, names: [string, ...string[]]): Record<string, string> {
  return Object.fromEntries([world.random.pick(names), world.random.pick(names)].map((name) => [name, world.mark()]));
}

/** A form goes back to a page that shows its result, and the next form opens on that. */
function shownOn(screen: Screen, kind: string, opened: Row, values: object): () => void {
  return () =>
    (screen.rows[kind] = (screen.rows[kind] ?? []).map((row) => (row === opened ? { ...row, ...values } : row)));
}

const add: Action = (world) => addingCustomer(world.random.id(), `किशन ${world.mark()}`);

const addWithOpeningBalance: Action = (world) => {
  const [id, name] = [world.random.id(), `ਪ੍ਰਿੰਸ ${world.mark()}`];
  const opening = { type: 'expense', amountPaise: world.random.between(1, 500_000), note: world.mark() } as const;
  return { ...addingCustomer(id, name), write: (tx) => addCustomer(tx, id, { name }, opening), most: 2 };
};

const edit: Action = (world, screen) => {
  const customer = pickContested(world.random, screen.customers);
  const values = someTexts(world, ['name', 'address', 'category']);
  return customer && { ...editingCustomer(customer, values), saved: shownOn(screen, 'customer', customer, values) };
};

const merge: Action = ({ random }, { customers }) => {
  const [merged, survivor] = [pickContested(random, customers), pickContested(random, customers)];
  if (!merged || !survivor || merged === survivor) return;
  return { write: (tx) => mergeCustomers(tx, merged.id, survivor.id), most: 2 };
};

const unmerge: Action = ({ random }, { customers }) => {
  const merged = pickContested(random, customers, ({ mergedInto }) => mergedInto);
  return merged && { write: (tx) => unmergeCustomer(tx, merged.id), most: 2 };
};

const archiveOrRevive: Action = ({ random }, { customers }) => {
  const customer = pickContested(random, customers);
  return customer && { write: (tx) => editCustomer(tx, customer.id, { archived: !customer.archived }) };
};

const editOwnProfile: Action = (world, screen) => {
  const [profile] = (screen.rows.profile ?? []) as Profile[];
  const values = someTexts(world, ['name', 'businessName', 'about']);
  return profile && { ...editingProfile(profile, values), saved: shownOn(screen, 'profile', profile, values) };
};

export const CUSTOMER_ACTIONS: Weighted<Action> = [
  [3, add],
  [2, addWithOpeningBalance],
  [9, edit],
  [3, merge],
  [2, unmerge],
  [3, archiveOrRevive],
];

export const PROFILE_ACTIONS: Weighted<Action> = [[4, editOwnProfile]];

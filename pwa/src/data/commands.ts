// Every change that a screen can make. Each resolves once it is on the disk, and otherwise throws a BahiError.
import { BahiError } from '../ledger/bahi-error';
import type { Customer, CustomerFields, Entry, EntryFields, EntryRef, ProfileFields } from '../ledger/kinds/rows';
import * as merging from './customers/merge-customers';
import { save, type Pen, type SaveOptions } from './store/queue';
import * as customers from './customers/write-customers';
import * as entries from './entries/write-entries';
import * as profile from './profile/write-profile';
import { currentBook } from './store/open-book';
import { useSession } from './account/session';
import { showUser, syncAfterSave } from './sync/start-sync';

/** If some of what was typed went to Needs attention, that is saved too, but it throws so that no screen claims success. */
export async function commit<T>(work: (pen: Pen) => Promise<T>, options?: SaveOptions): Promise<T> {
  const [result, hasHeld] = await save(currentBook(), async (pen) => [await work(pen), pen.hasHeld] as const, options);
  syncAfterSave();
  if (hasHeld) throw new BahiError('edit_held');
  return result;
}

/** `id` is made when the form opens, so a double tap is one customer. It gives the id that the customer got. */
export function addCustomer(
  id: string,
  fields: customers.NewCustomer,
  options: SaveOptions & { opening?: customers.Opening } = {},
): Promise<string> {
  return commit((pen) => customers.addCustomer(pen, id, fields, options.opening), options);
}

/** `opened` is the customer as they were when the form opened. */
export function editCustomer(opened: Customer, fields: Partial<CustomerFields>, options?: SaveOptions): Promise<void> {
  return commit((pen) => customers.editCustomer(pen, opened, fields), options);
}

export function mergeCustomers(mergedId: string, survivorId: string): Promise<void> {
  return commit((pen) => merging.mergeCustomers(pen, mergedId, survivorId));
}

export function unmergeCustomer(mergedId: string): Promise<void> {
  return commit((pen) => merging.unmergeCustomer(pen, mergedId));
}

/** `id` is made when the form opens, so a double tap is one entry. */
export function addEntry(id: string, fields: entries.NewEntry, options?: SaveOptions): Promise<Entry> {
  return commit((pen) => entries.addEntry(pen, id, fields), options);
}

/** `opened` is the entry as it was when the form opened. */
export function editEntry(opened: Entry, fields: Partial<EntryFields>, options?: SaveOptions): Promise<Entry> {
  return commit((pen) => entries.editEntry(pen, opened, fields), options);
}

/** `entry` is as it was on the screen. */
export function deleteEntry(entry: Entry, reason: string): Promise<Entry> {
  return commit((pen) => entries.deleteEntry(pen, entry, reason));
}

export function restoreEntry(entry: EntryRef): Promise<Entry> {
  return commit((pen) => entries.restoreEntry(pen, entry));
}

/** `opened` is the profile as it was when the form opened. */
export async function editProfile(
  opened: ProfileFields,
  fields: Partial<ProfileFields>,
  options?: SaveOptions,
): Promise<void> {
  const signedIn = useSession.getState().user ?? undefined;
  showUser(await commit((pen) => profile.editProfile(pen, fields, { opened, signedIn }), options));
}

// Every change that a screen can make. Each resolves once it is on the disk, and otherwise throws a BahiError.
import { BahiError } from '../ledger/bahi-error';
import type { Customer, CustomerFields, NewCustomer } from '../ledger/kinds/customer';
import type { Entry, EntryFields, EntryRef } from '../ledger/kinds/entry';
import type { ProfileFields } from '../ledger/kinds/profile';
import { useSession } from './account/session';
import { currentBook } from './store/open-book';
import { save, type SaveOptions, type WriteTx } from './store/queue';
import { showUser, syncAfterSave } from './sync/start-sync';
import * as customers from './customers/write-customers';
import * as entries from './entries/write-entries';
import * as profile from './profile/write-profile';

/** What went to Needs attention is saved too, but then this throws, so that no screen claims success. */
export async function commit<T>(work: (tx: WriteTx) => Promise<T>, options?: SaveOptions): Promise<T> {
  const [result, hasConflict] = await save(
    currentBook(),
    async (tx) => [await work(tx), tx.hasConflict] as const,
    options,
  );
  syncAfterSave();
  if (hasConflict) throw new BahiError('edit_held');
  return result;
}

/** `id` is made when the form opens, so a double tap is one customer. It returns the id that the customer got. */
export function addCustomer(
  id: string,
  fields: NewCustomer,
  options: SaveOptions & { opening?: customers.Opening } = {},
): Promise<string> {
  return commit((tx) => customers.addCustomer(tx, id, fields, options.opening), options);
}

/** `opened` is the customer as they were when the form opened. */
export function editCustomer(opened: Customer, fields: Partial<CustomerFields>, options?: SaveOptions): Promise<void> {
  return commit((tx) => customers.editCustomer(tx, opened, fields), options);
}

/** `id` is made when the form opens, so a double tap is one entry. */
export function addEntry(id: string, fields: entries.NewEntry, options?: SaveOptions): Promise<Entry> {
  return commit((tx) => entries.addEntry(tx, id, fields), options);
}

/** `opened` is the entry as it was when the form opened. */
export function editEntry(opened: Entry, fields: Partial<EntryFields>, options?: SaveOptions): Promise<Entry> {
  return commit((tx) => entries.editEntry(tx, opened, fields), options);
}

/** `entry` is as it was on the screen. */
export function deleteEntry(entry: Entry, reason: string): Promise<Entry> {
  return commit((tx) => entries.deleteEntry(tx, entry, reason));
}

export function restoreEntry(entry: EntryRef): Promise<Entry> {
  return commit((tx) => entries.restoreEntry(tx, entry));
}

/** `opened` is the profile as it was when the form opened. */
export async function editProfile(
  opened: ProfileFields,
  fields: Partial<ProfileFields>,
  options?: SaveOptions,
): Promise<void> {
  const signedIn = useSession.getState().user ?? undefined;
  showUser(await commit((tx) => profile.editProfile(tx, fields, { opened, signedIn }), options));
}

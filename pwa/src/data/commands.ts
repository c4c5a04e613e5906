// Every change that a screen can make. Each resolves once it is on the disk, and otherwise throws a BahiError.
import type { CustomerFields, Entry, EntryFields, EntryRef, ProfileFields } from '../ledger/rows';
import { save, type Pen, type SaveOptions } from './book/queue';
import * as customers from './book/write-customers';
import * as entries from './book/write-entries';
import * as profile from './book/write-profile';
import { currentBook } from './open-book';
import { useSession } from './session';
import { showUser, syncAfterSave } from './start-sync';

export async function commit<T>(work: (pen: Pen) => Promise<T>, options?: SaveOptions): Promise<T> {
  const result = await save(currentBook(), work, options);
  syncAfterSave();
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

export function editCustomer(id: string, fields: Partial<CustomerFields>, options?: SaveOptions): Promise<void> {
  return commit((pen) => customers.editCustomer(pen, id, fields), options);
}

/** `id` is made when the form opens, so a double tap is one entry. */
export function addEntry(id: string, fields: entries.NewEntry, options?: SaveOptions): Promise<Entry> {
  return commit((pen) => entries.addEntry(pen, id, fields), options);
}

/** `opened` is the entry as it was when the form opened. */
export function editEntry(opened: Entry, fields: Partial<EntryFields>, options?: SaveOptions): Promise<Entry> {
  return commit((pen) => entries.editEntry(pen, opened, fields), options);
}

export function deleteEntry(entry: EntryRef, reason: string): Promise<Entry> {
  return commit((pen) => entries.deleteEntry(pen, entry, reason));
}

export function restoreEntry(entry: EntryRef): Promise<Entry> {
  return commit((pen) => entries.restoreEntry(pen, entry));
}

export async function editProfile(fields: Partial<ProfileFields>): Promise<void> {
  showUser(await commit((pen) => profile.editProfile(pen, fields, useSession.getState().user ?? undefined)));
}

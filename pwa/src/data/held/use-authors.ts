// Who made a row is worth saying only in a shop that has more than one person.
import { useCallback, useEffect } from 'react';
import { everyValue } from '../../ledger/kinds/history';
import type { Origin } from '../../ledger/kinds/rows';
import { signedIn } from '../account/credentials';
import { call } from '../http/http';
import type { Book } from '../store/book';
import { currentBook, useBook } from '../store/open-book';
import { readOverlay } from '../store/overlay';
import { sharedQuery, useSharedQuery } from '../store/shared-query';
import { findRow } from '../store/stores';
import { readMeta, writeMeta, type Tables } from '../store/tables';
import { useMay } from './use-may';

/** A rename rewrites no row, so this is every name that the owner has had. Null until the profile has arrived. */
async function readOwnerNames(tables: Tables): Promise<string[] | null> {
  const profile = await findRow(tables, await readOverlay(tables), 'profile', '');
  return profile && everyValue(profile, 'name');
}

export const ownerNames = sharedQuery((book) => book.read(readOwnerNames));

/** Gives the name of whoever made a row, or `''` if the owner did. */
export function useStaffName(): (row: Origin) => string {
  const names = useSharedQuery(ownerNames);
  return useCallback(({ createdBy }) => (!names || names.includes(createdBy) ? '' : createdBy), [names]);
}

async function countPeople(book: Book): Promise<void> {
  const hasStaff = (await call(signedIn({ route: 'GET /staff' }), Array.isArray)).some(({ role }) => role !== 'owner');
  const known = await book.read((tables) => readMeta(tables, 'hasStaff'));
  if (hasStaff !== Boolean(known)) await book.write((tables) => writeMeta(tables, 'hasStaff', hasStaff));
}

/** Offline, it is what the server last said. */
export function useHasStaff(): boolean {
  const { own } = useMay();
  const known = useBook((book) => book.read((tables) => readMeta(tables, 'hasStaff')), 'staff');
  useEffect(() => void (own && navigator.onLine && countPeople(currentBook()).catch(() => null)), [own]);
  return !own || Boolean(known);
}

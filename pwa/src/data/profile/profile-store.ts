import type { Profile } from '../../ledger/kinds/profile';
import type { RowStore } from '../store/row-store';
import { readMeta, writeMeta, type Tables } from '../store/tables';

async function readAll(tables: Tables): Promise<Profile[]> {
  const profile = await readMeta(tables, 'profile');
  return profile ? [profile] : [];
}

export const profileStore: RowStore<Profile> = {
  put: (tables, rows) => writeMeta(tables, 'profile', rows.at(-1)!),
  clear: (tables) => tables.facts.delete('profile'),
  find: async (tables, overlay) => overlay.row('profile', '', await readMeta(tables, 'profile')),
  list: async (tables, overlay) => (await readAll(tables)).flatMap((row) => overlay.row('profile', '', row) ?? []),
  readAfter: async (tables, key) => (key === '' ? (await readAll(tables)).map((row) => ({ key: 'own', row })) : []),
  async audit(book, sum) {
    sum.add(await book.read(readAll));
    return true;
  },
};

import { valuesOf } from '../../ledger/kinds/history';
import { PROFILE } from '../../ledger/kinds/profile';
import { readOverlay } from '../store/overlay';
import { readMeta, type Tables, type User } from '../store/tables';

/**
 * The owner, with the profile and the outbox laid over. Until the first sync brings the profile, the figures from the
 * login stand in. `signedIn` serves when storage was wiped and the sign-in survived.
 */
export async function readUser(tables: Tables, signedIn?: User): Promise<User | undefined> {
  const owner = (await readMeta(tables, 'owner')) ?? signedIn;
  if (!owner) return undefined;
  const confirmed = (await readMeta(tables, 'profile')) ?? { ...owner, createdAt: '', createdBy: '' };
  const profile = (await readOverlay(tables)).row('profile', '', confirmed) ?? confirmed;
  return { ...owner, ...valuesOf(profile, PROFILE.fields), profileImage: profile.profileImage };
}

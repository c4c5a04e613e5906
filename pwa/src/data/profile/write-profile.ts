import { BahiError } from '../../ledger/bahi-error';
import { differing } from '../../ledger/kinds/edits';
import { cleanFields } from '../../ledger/kinds/field-rules';
import { PROFILE, type ProfileFields } from '../../ledger/kinds/profile';
import { queueEdit } from '../store/changes';
import type { WriteTx } from '../store/queue';
import type { User } from '../store/tables';
import { readUser } from './read-profile';

/**
 * Returns the owner as they then stand. `opened` is the profile as the form showed it; without it, as it now stands.
 */
export async function editProfile(
  tx: WriteTx,
  typed: Partial<ProfileFields>,
  { opened, signedIn }: { opened?: ProfileFields; signedIn?: User } = {},
): Promise<User> {
  const cleaned = cleanFields<Omit<ProfileFields, 'profileImage'>>(PROFILE.fields, typed);
  const user = await readUser(tx.tables, signedIn);
  if (!user) throw new BahiError('unauthorized');
  const current = { ...user, id: '', createdAt: '', createdBy: '' };
  const edit = { opened: opened ?? user, current, wanted: differing(opened ?? user, cleaned) };
  return { ...user, ...(await queueEdit(tx, 'profile', edit)).accepted };
}

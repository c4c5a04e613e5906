import { BahiError } from '../../ledger/bahi-error';
import { cleanFields, PROFILE_RULES } from '../../ledger/kinds/field-rules';
import type { ProfileFields } from '../../ledger/kinds/rows';
import { queueEdit, type WriteTx } from '../store/queue';
import { readUser } from './read-profile';
import type { User } from '../store/tables';

/** Gives the owner as they then stand. `opened` is the profile as the form showed it; without it, as it now stands. */
export async function editProfile(
  tx: WriteTx,
  typed: Partial<ProfileFields>,
  { opened, signedIn }: { opened?: ProfileFields; signedIn?: User } = {},
): Promise<User> {
  const wanted = cleanFields<Omit<ProfileFields, 'profileImage'>>(PROFILE_RULES, typed);
  const current = await readUser(tx.tables, signedIn);
  if (!current) throw new BahiError('unauthorized');
  const { onboarded, businessName } = { ...current, ...wanted };
  if (onboarded && businessName === '') throw new BahiError('business_name_required', { field: 'businessName' });
  const edit = { opened: opened ?? current, current, wanted };
  return { ...current, ...(await queueEdit(tx, edit, (args) => ({ name: 'profile.edit', args }))) };
}

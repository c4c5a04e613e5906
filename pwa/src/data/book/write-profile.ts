import { BahiError } from '../../ledger/bahi-error';
import { changedFields, cleanFields, PROFILE_RULES } from '../../ledger/field-rules';
import type { ProfileFields } from '../../ledger/rows';
import { queue, type Pen } from './queue';
import { readUser } from './read-profile';
import type { User } from './tables';
import { isEmpty } from './write-entries';

/** Gives the owner as they then stand. */
export async function editProfile(pen: Pen, typed: Partial<ProfileFields>, signedIn?: User): Promise<User> {
  const wanted = cleanFields<Omit<ProfileFields, 'profileImage'>>(PROFILE_RULES, typed);
  const user = await readUser(pen.tables, signedIn);
  if (!user) throw new BahiError('unauthorized');
  const edited = { ...user, ...wanted };
  if (edited.onboarded && edited.businessName === '')
    throw new BahiError('business_name_required', { field: 'businessName' });
  const fields = changedFields<ProfileFields>(user, wanted);
  if (!isEmpty(fields)) await queue(pen, { name: 'profile.edit', args: { fields } });
  return edited;
}

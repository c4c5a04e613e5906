import { useTranslation } from 'react-i18next';
import { editProfile } from '../../data/commands';
import { useProfile } from '../../data/profile/use-profile';
import type { ProfileFields } from '../../ledger/kinds/profile';
import { trim } from '../../ledger/text';
import { TextField } from '../../ui/controls/field';
import { Form, type Typed } from '../../ui/controls/form';
import { useAttempt } from '../../ui/use-attempt';
import { LogOutButton } from './log-out';
import { requireAll } from './required';

async function submit(profile: ProfileFields, typed: Typed) {
  const businessName = trim(typed('businessName'));
  requireAll({ businessName }, 'business_name_required');
  await editProfile(profile, { businessName, onboarded: true });
}

export function OnboardingPage() {
  const { t } = useTranslation();
  const attempt = useAttempt(t('account.onboarding.failed'), ['businessName']);
  const profile = useProfile();
  return (
    <>
      <h1>{t('account.onboarding.title')}</h1>
      <Form
        attempt={attempt}
        submitLabel={t('account.onboarding.submit')}
        onSubmit={async (typed) => profile && (await submit(profile, typed))}
      >
        <TextField
          name="businessName"
          required
          autoFocus
          autoComplete="organization"
          autoCapitalize="words"
          label={t('profile.fields.businessName')}
          hint={t('account.onboarding.hint')}
          error={attempt.errorOf('businessName')}
        />
      </Form>
      <LogOutButton />
    </>
  );
}

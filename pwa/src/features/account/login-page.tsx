import { lazy, Suspense, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router-dom';
import { useSession } from '../../data/account/session';
import { withFullEnglish } from '../../i18n/languages';
import { ButtonLink } from '../../ui/controls/button';
import { Form, type Typed } from '../../ui/controls/form';
import { Notice } from '../../ui/display/notice';
import { PasswordField } from '../../ui/controls/password-field';
import { useAttempt } from '../../ui/use-attempt';
import { EmailField } from './account-fields';
import { requireAll, requireEmail } from './required';

// The book's storage is imported late here, so that the first screen does not wait for it.
const SignedOut = lazy(async () => ({ default: (await withFullEnglish(import('./signed-out'))).SignedOut }));

async function submit(typed: Typed) {
  const credentials = { email: typed('email'), password: typed('password') };
  requireAll(credentials, 'login_incomplete');
  requireEmail(credentials.email);
  const { login } = await import('../../data/account/account');
  await login(credentials);
}

export function LoginPage({ keptCopies }: { keptCopies: ReactNode }) {
  const { t } = useTranslation();
  const { email: justRegistered, deleted }: { email?: string; deleted?: boolean } = useLocation().state ?? {};
  // A user is remembered here only when the server ended their sign-in.
  const signedOut = useSession((session) => session.user);
  const attempt = useAttempt(t('account.loginFailed'), ['email', 'password']);

  return (
    <>
      <h1>{t('account.welcome')}</h1>
      {justRegistered && <Notice>{t('account.register.done')}</Notice>}
      {deleted && <Notice>{t('account.leave.done')}</Notice>}
      <Suspense>{signedOut && !justRegistered && <SignedOut shopId={signedOut.shopId} />}</Suspense>
      <Form attempt={attempt} submitLabel={t('account.logIn')} onSubmit={submit}>
        <EmailField defaultValue={justRegistered ?? signedOut?.email} error={attempt.errorOf('email')} />
        <PasswordField name="password" label={t('account.password')} error={attempt.errorOf('password')} />
      </Form>
      <Suspense>{keptCopies}</Suspense>
      <div>
        <ButtonLink to="/register" block>
          {t('account.register.link')}
        </ButtonLink>
        <ButtonLink to="/recover" variant="quiet" block>
          {t('account.recover.link')}
        </ButtonLink>
      </div>
    </>
  );
}

import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useLocation } from 'react-router-dom';
import { resetPassword } from '../../data/account/password-reset';
import { errorCode } from '../../ledger/bahi-error';
import { ButtonLink } from '../../ui/controls/button';
import { Form, type Typed } from '../../ui/controls/form';
import { Notice } from '../../ui/display/notice';
import { useAttempt } from '../../ui/use-attempt';
import { NewPasswordField } from './account-fields';
import { requireGoodPassword } from './required';

/** Where the link in a reset email leads. Opening it spends nothing, since mail scanners open links too. */
export function ResetPage() {
  const { t } = useTranslation();
  const token = useLocation().hash.slice(1);
  return (
    <>
      <h1>{t('account.recover.title')}</h1>
      <NewPassword key={token} token={token} />
    </>
  );
}

function NewPassword({ token }: { token: string }) {
  const { t } = useTranslation();
  const attempt = useAttempt(undefined, ['newPassword']);
  const [changedFor, setChangedFor] = useState('');

  async function submit(typed: Typed) {
    const newPassword = typed('newPassword');
    requireGoodPassword(newPassword, 'newPassword');
    setChangedFor(await resetPassword({ token, newPassword }));
  }

  if (changedFor) {
    return (
      <>
        <Notice>{t('account.reset.done', { email: changedFor })}</Notice>
        <ButtonLink to="/login" variant="primary" block>
          {t('account.logIn')}
        </ButtonLink>
      </>
    );
  }
  if (!token || errorCode(attempt.failure) === 'bad_reset_link') {
    return (
      <>
        <Notice tone="error">{t('errors.bad_reset_link')}</Notice>
        <ButtonLink to="/recover" variant="primary" block>
          {t('account.reset.askAgain')}
        </ButtonLink>
      </>
    );
  }
  return (
    <Form attempt={attempt} submitLabel={t('words.save')} onSubmit={submit}>
      <NewPasswordField name="newPassword" label={t('account.change.new')} error={attempt.errorOf('newPassword')} />
    </Form>
  );
}

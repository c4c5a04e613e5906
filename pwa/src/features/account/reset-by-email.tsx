import { MailCheck } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { askForResetLink } from '../../data/account/password-reset';
import { trim } from '../../ledger/text';
import { Form, type Typed } from '../../ui/controls/form';
import { Notice } from '../../ui/display/notice';
import { useAttempt } from '../../ui/use-attempt';
import { EmailField } from './account-fields';
import { requireEmail } from './required';

export function ResetByEmail() {
  const { t } = useTranslation();
  const attempt = useAttempt(undefined, ['email']);
  const [sentTo, setSentTo] = useState('');

  async function submit(typed: Typed) {
    const email = trim(typed('email'));
    setSentTo('');
    requireEmail(email);
    await askForResetLink(email);
    setSentTo(email);
  }

  return (
    <Form attempt={attempt} submitLabel={t('account.reset.send')} onSubmit={submit}>
      <EmailField error={attempt.errorOf('email')} />
      <div role="status">
        {sentTo && <Notice icon={MailCheck}>{t('account.reset.sent', { email: sentTo })}</Notice>}
      </div>
    </Form>
  );
}

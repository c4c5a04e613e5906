import { AtSign, KeyRound } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { User } from '../../data/account/session';
import { changeLoginDetails } from '../../data/people/login-details';
import { BahiError } from '../../ledger/bahi-error';
import { formatPhone } from '../../ledger/customers/phone';
import { parseEmail, parseMobile } from '../../ledger/people/login-name';
import { dotted, trim } from '../../ledger/text';
import { PasswordField } from '../../ui/controls/password-field';
import { SheetRow } from '../../ui/lists/sheet-row';
import { FormSheet } from '../../ui/overlays/form-sheet';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';
import { EmailField, MobileField, NewPasswordField } from './account-fields';
import { requireAll, requireGoodPassword } from './required';

/** The number and the email to log in by. Staff who joined by a code set their first password here too. */
export function LoginDetailsRow({ user }: { user: User }) {
  const { t } = useTranslation();
  const names = dotted([formatPhone(user.loginPhone), user.email]);
  const row = user.hasPassword
    ? { icon: AtSign, title: t('people.details.title'), detail: names }
    : { icon: KeyRound, title: t('people.details.addPassword'), detail: t('people.details.addPasswordHint') };
  return <SheetRow {...row}>{(close) => <DetailsSheet title={row.title} user={user} onClose={close} />}</SheetRow>;
}

function DetailsSheet({ title, user, onClose }: { title: string; user: User; onClose: () => void }) {
  const { t } = useTranslation();
  const [typedPhone, setPhone] = useState(formatPhone(user.loginPhone));
  const [typedEmail, setEmail] = useState(user.email);
  const [password, setPassword] = useState('');
  const [opened] = useState(user);
  const attempt = useAttempt(undefined, ['phone', 'email', 'password', 'newPassword']);

  async function save() {
    const phone = trim(typedPhone) && parseMobile(typedPhone);
    const email = trim(typedEmail) && parseEmail(typedEmail);
    if (!phone && !email) throw new BahiError('login_name_needed', { field: 'phone' });
    if (opened.hasPassword) requireAll({ password }, 'wrong_password');
    else requireGoodPassword(password, 'newPassword');
    // Only what was changed is sent, since another phone may have changed the other.
    await changeLoginDetails({
      ...(phone !== opened.loginPhone && { phone }),
      ...(email !== opened.email && { email }),
      ...(opened.hasPassword ? { password } : { newPassword: password }),
    });
    onClose();
    showToast({ text: t('people.details.saved') });
  }

  const passwordField = { value: password, onChange: setPassword };
  return (
    <FormSheet title={title} onClose={onClose} attempt={attempt} onSubmit={save}>
      <p className="muted">{t('people.details.text')}</p>
      <MobileField autoComplete="tel" value={typedPhone} error={attempt.errorOf('phone')} onChange={setPhone} />
      <EmailField
        required={false}
        autoComplete="email"
        value={typedEmail}
        error={attempt.errorOf('email')}
        onChange={setEmail}
      />
      {opened.hasPassword ? (
        <PasswordField label={t('account.change.current')} error={attempt.errorOf('password')} {...passwordField} />
      ) : (
        <NewPasswordField label={t('start.password')} error={attempt.errorOf('newPassword')} {...passwordField} />
      )}
    </FormSheet>
  );
}

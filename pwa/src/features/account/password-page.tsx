import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { changePassword } from '../../data/account/account';
import { useProfile } from '../../data/profile/use-profile';
import { BahiError } from '../../ledger/bahi-error';
import { Form, type Typed } from '../../ui/controls/form';
import { Loading } from '../../ui/lists/loading';
import { PageBar } from '../../ui/page-bar';
import { PasswordField } from '../../ui/controls/password-field';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';
import { NewPasswordField } from './account-fields';
import styles from './account.module.css';
import { requireAll, requireGoodPassword } from './required';

export function PasswordPage() {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const hadCode = useProfile()?.hasRecoveryCode;
  const attempt = useAttempt(t('account.change.failed'), ['currentPassword', 'newPassword', 'confirmPassword']);

  async function submit(typed: Typed) {
    const passwords = {
      currentPassword: typed('currentPassword'),
      newPassword: typed('newPassword'),
      confirmPassword: typed('confirmPassword'),
    };
    requireAll(passwords, 'passwords_incomplete');
    if (passwords.newPassword !== passwords.confirmPassword) {
      throw new BahiError('passwords_differ', { field: 'confirmPassword' });
    }
    requireGoodPassword(passwords.newPassword, 'newPassword');
    await changePassword(passwords);
    showToast({ text: t(hadCode ? 'account.change.doneAndCode' : 'account.change.done') });
    await navigate('/settings', { replace: true });
  }

  return (
    <div className={`page ${styles.narrow}`}>
      <PageBar back="/settings" />
      <h2 className="page-title">{t('nav.changePassword')}</h2>
      <div className={`card ${styles.overlaid}`}>
        <Form attempt={attempt} submitLabel={t('nav.changePassword')} onSubmit={submit}>
          <PasswordField
            name="currentPassword"
            label={t('account.change.current')}
            error={attempt.errorOf('currentPassword')}
          />
          <NewPasswordField name="newPassword" label={t('account.change.new')} error={attempt.errorOf('newPassword')} />
          <PasswordField
            name="confirmPassword"
            autoComplete="new-password"
            label={t('account.change.confirm')}
            error={attempt.errorOf('confirmPassword')}
          />
          <p className="muted small">{t('account.change.note')}</p>
        </Form>
        {attempt.busy && (
          <div className={styles.overlay}>
            <Loading />
          </div>
        )}
      </div>
    </div>
  );
}

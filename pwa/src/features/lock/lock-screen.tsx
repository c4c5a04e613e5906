import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { login } from '../../data/account/account';
import { useProfile } from '../../data/profile/use-profile';
import { Button } from '../../ui/controls/button';
import { Form, type Typed } from '../../ui/controls/form';
import { Mark } from '../../ui/display/mark';
import { PasswordField } from '../../ui/controls/password-field';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';
import { AskPin } from './ask-pin';
import { removePin, unlock } from './lock-state';
import styles from './lock.module.css';

/** `wayOut` is for an owner who has forgotten the password as well. */
export function LockScreen({ wayOut }: { wayOut: ReactNode }) {
  const { t } = useTranslation();
  const owner = useProfile();
  const [forgot, setForgot] = useState(false);
  const attempt = useAttempt(t('account.loginFailed'));

  async function unlockByPassword(typed: Typed) {
    await login({ email: owner?.email ?? '', password: typed('password') });
    removePin();
    showToast({ text: t('lock.removed') });
  }

  return (
    <main className={styles.screen}>
      <div className={styles.shop}>
        <Mark size={48} />
        <h1>{owner?.businessName}</h1>
      </div>
      {forgot ? (
        <Form attempt={attempt} submitLabel={t('lock.unlock')} onSubmit={unlockByPassword}>
          <p className="muted">{t('lock.forgotText')}</p>
          <PasswordField autoFocus name="password" label={t('account.password')} />
        </Form>
      ) : (
        <AskPin onRight={unlock} />
      )}
      <div>
        <Button variant="quiet" block onClick={() => setForgot(!forgot)}>
          {t(forgot ? 'words.back' : 'lock.forgot')}
        </Button>
        {forgot && wayOut}
      </div>
    </main>
  );
}

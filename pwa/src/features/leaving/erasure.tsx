import { WifiOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { leavesDoubt } from '../../data/account/lost-reply';
import { useProfile } from '../../data/profile/use-profile';
import { useConnection } from '../../data/sync/start-sync';
import { BahiError } from '../../ledger/bahi-error';
import { Button } from '../../ui/controls/button';
import { Checkbox } from '../../ui/controls/field';
import { PasswordField } from '../../ui/controls/password-field';
import { Notice } from '../../ui/display/notice';
import { RowGroup } from '../../ui/lists/list-row';
import { FormSheet } from '../../ui/overlays/form-sheet';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import styles from './leaving.module.css';

interface Confirming {
  /** Names what is about to go. */
  what: string;
  yes: string;
  /** How many changes would be lost with it. Nobody can agree to that until they have been counted. */
  unsent: number | undefined;
  erase: (password: string) => Promise<void>;
  onClose: () => void;
}

interface Props extends Confirming {
  title: string;
  text: string;
  /** The row that makes a backup, which is offered first. */
  backup?: ReactNode;
  consequences: string[];
}

/** Says what an erasure takes, and then asks for the password. */
export function Erasure({ title, text, backup, consequences, onClose, ...confirming }: Props) {
  const { t } = useTranslation();
  const [isExplained, setExplained] = useState(false);
  const footer = (
    <>
      <Button onClick={onClose}>{t('words.cancel')}</Button>
      <Button variant="primary" onClick={() => setExplained(true)}>
        {t('leaving.goOn')}
      </Button>
    </>
  );
  return (
    <>
      <Sheet title={title} onClose={onClose} footer={footer}>
        <p>{text}</p>
        {backup && <RowGroup title={t('leaving.backUpFirst')}>{backup}</RowGroup>}
        <ul className={styles.points}>
          {consequences.map((consequence) => (
            <li key={consequence}>{consequence}</li>
          ))}
        </ul>
      </Sheet>
      {isExplained && <Confirmation {...confirming} onClose={() => setExplained(false)} />}
    </>
  );
}

function Confirmation({ what, yes, unsent, erase, onClose }: Confirming) {
  const { t } = useTranslation();
  const hasPassword = useProfile()?.hasPassword;
  const online = useConnection((link) => link.online);
  const [password, setPassword] = useState('');
  const [understood, setUnderstood] = useState(false);
  const attempt = useAttempt(undefined, ['password']);

  async function submit() {
    if (hasPassword && password === '') throw new BahiError('wrong_password', { field: 'password' });
    await erase(password);
  }

  return (
    <FormSheet
      title={t('leaving.sure')}
      onClose={onClose}
      attempt={attempt}
      onSubmit={submit}
      button={{ label: yes, variant: 'danger', block: false, disabled: !online || !understood }}
      error={leavesDoubt(attempt.failure) ? t('leaving.doubt') : undefined}
    >
      <p>{what}</p>
      {hasPassword && (
        <PasswordField
          data-autofocus
          label={t('account.password')}
          value={password}
          error={attempt.errorOf('password')}
          onChange={setPassword}
        />
      )}
      {/* Always asked, since a browser may fill in the password. */}
      <Checkbox
        label={unsent ? t('account.kept.lose', { count: unsent }) : t('leaving.understood')}
        checked={understood}
        disabled={unsent === undefined}
        onChange={setUnderstood}
      />
      {!online && (
        <Notice tone="warn" icon={WifiOff}>
          {t('problems.offline')}
        </Notice>
      )}
      <p role="status" className="muted small">
        {attempt.busy ? t('leaving.deleting') : online && t('leaving.needsInternet')}
      </p>
    </FormSheet>
  );
}

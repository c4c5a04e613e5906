import { Trash2, WifiOff } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { deleteAccount } from '../../data/account/delete-account';
import { leavesDoubt } from '../../data/account/lost-reply';
import { useConnection } from '../../data/sync/start-sync';
import { useProfile } from '../../data/profile/use-profile';
import { useSyncStatus } from '../../data/sync/use-sync-status';
import { Button } from '../../ui/controls/button';
import { Checkbox } from '../../ui/controls/field';
import { ListRow, RowGroup } from '../../ui/lists/list-row';
import { Notice } from '../../ui/display/notice';
import { PasswordField } from '../../ui/controls/password-field';
import { FormSheet } from '../../ui/overlays/form-sheet';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import styles from './account.module.css';
import { requireAll } from './required';

const CONSEQUENCES = ['links', 'thisDevice', 'otherDevices', 'dumps'] as const;

/** `backup` is the row that makes one, which is offered first. */
export function DeleteAccountRow({ backup }: { backup: ReactNode }) {
  const { t } = useTranslation();
  const [step, setStep] = useState<'explain' | 'confirm'>();
  const close = () => setStep(undefined);
  return (
    <>
      <ListRow
        icon={Trash2}
        title={t('account.leave.title')}
        detail={t('account.leave.detail')}
        onClick={() => setStep('explain')}
      />
      {step && <Explanation backup={backup} onGoOn={() => setStep('confirm')} onClose={close} />}
      {step === 'confirm' && <Confirmation onClose={() => setStep('explain')} />}
    </>
  );
}

function Explanation({ backup, onGoOn, onClose }: { backup: ReactNode; onGoOn: () => void; onClose: () => void }) {
  const { t } = useTranslation();
  const footer = (
    <>
      <Button onClick={onClose}>{t('words.cancel')}</Button>
      <Button variant="primary" onClick={onGoOn}>
        {t('account.leave.goOn')}
      </Button>
    </>
  );
  return (
    <Sheet title={t('account.leave.title')} onClose={onClose} footer={footer}>
      <p>{t('account.leave.goes')}</p>
      <RowGroup title={t('account.leave.backUpFirst')}>{backup}</RowGroup>
      <ul className={styles.points}>
        {CONSEQUENCES.map((name) => (
          <li key={name}>{t(`account.leave.${name}`)}</li>
        ))}
      </ul>
    </Sheet>
  );
}

function Confirmation({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const owner = useProfile();
  const online = useConnection((link) => link.online);
  const { waiting, attention } = useSyncStatus();
  const [password, setPassword] = useState('');
  const [understood, setUnderstood] = useState(false);
  const attempt = useAttempt(undefined, ['password']);
  const unsent = waiting + attention;

  async function leave() {
    requireAll({ password }, 'wrong_password');
    await deleteAccount(password);
    await navigate('/login', { replace: true, state: { deleted: true } });
  }

  return (
    <FormSheet
      title={t('account.leave.sure')}
      onClose={onClose}
      attempt={attempt}
      onSubmit={leave}
      button={{ label: t('account.leave.now'), variant: 'danger', block: false, disabled: !online || !understood }}
      error={leavesDoubt(attempt.failure) ? t('account.leave.doubt') : undefined}
    >
      <p>{t('account.leave.whose', { shop: owner?.businessName, email: owner?.email })}</p>
      <PasswordField
        data-autofocus
        label={t('account.password')}
        value={password}
        error={attempt.errorOf('password')}
        onChange={setPassword}
      />
      {/* Always asked, since a browser may fill in the password. */}
      <Checkbox
        label={unsent > 0 ? t('account.kept.lose', { count: unsent }) : t('account.leave.understood')}
        checked={understood}
        onChange={setUnderstood}
      />
      {!online && (
        <Notice tone="warn" icon={WifiOff}>
          {t('problems.offline')}
        </Notice>
      )}
      <p role="status" className="muted small">
        {t(attempt.busy ? 'account.leave.deleting' : 'account.leave.needsInternet')}
      </p>
    </FormSheet>
  );
}

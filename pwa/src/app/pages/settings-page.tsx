import { Gem, History, KeyRound, LogIn, LogOut } from 'lucide-react';
import { useEffect } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate } from 'react-router-dom';
import { useSession } from '../../data/account/session';
import { useProfile } from '../../data/profile/use-profile';
import { ConfirmEmailRow } from '../../features/account/confirm-email';
import { DeleteAccountRow } from '../../features/account/delete-account';
import { DevicesRow } from '../../features/account/devices';
import { useLogOut } from '../../features/account/log-out';
import { RecoveryCodeRow } from '../../features/account/recovery-code';
import { BackupRow } from '../../features/backup/backup-row';
import { RestoreRow } from '../../features/backup/restore-row';
import { CounterQrRow } from '../../features/collect/counter-qr';
import { TemplatesRow } from '../../features/collect/templates';
import { InstallRow } from '../../features/install/install-offer';
import { PinRow } from '../../features/lock/pin-settings';
import { Appearance } from '../../features/settings/appearance';
import type { Plan } from '../../ledger/kinds/profile';
import { ButtonLink } from '../../ui/controls/button';
import { ListRow, RowGroup } from '../../ui/lists/list-row';
import { PaperAndImportRows } from './bring-book';

export function SettingsPage() {
  const { t } = useTranslation();
  const owner = useProfile();
  return (
    <div className="page">
      <h2 className="page-title">{t('nav.settings')}</h2>
      <Appearance />
      {owner?.plan ? (
        <OwnerSettings email={owner.email} plan={owner.plan} />
      ) : (
        <ButtonLink to="/login" variant="primary" icon={LogIn} block>
          {t('account.logIn')}
        </ButtonLink>
      )}
    </div>
  );
}

/** Settings opens signed out too, so no guard sends its owner to the page that says why they were signed out. */
function useLoginAfter401() {
  const navigate = useNavigate();
  useEffect(
    () => useSession.subscribe(({ token, user }) => user && !token && void navigate('/login', { replace: true })),
    [navigate],
  );
}

function OwnerSettings({ email, plan }: { email: string; plan: Plan }) {
  const { t } = useTranslation();
  const { logOut, question } = useLogOut();
  useLoginAfter401();
  return (
    <>
      <RowGroup title={t('backup.group')}>
        <BackupRow />
        <RestoreRow />
        <PaperAndImportRows />
        <ListRow icon={History} title={t('activity.title')} detail={t('activity.hint')} to="/activity" />
      </RowGroup>
      <RowGroup title={t('collect.group')}>
        <TemplatesRow />
        <CounterQrRow />
      </RowGroup>
      <RowGroup title={t('settings.thisDevice')}>
        <PinRow />
        <InstallRow />
      </RowGroup>
      <RowGroup title={t('settings.account')}>
        <ListRow icon={Gem} title={t('settings.plan')} detail={t(`plans.names.${plan}`)} to="/pricing" />
        <ListRow icon={KeyRound} title={t('nav.changePassword')} to="/changepassword" />
        <RecoveryCodeRow />
        <ConfirmEmailRow />
        <DevicesRow />
        <ListRow icon={LogOut} title={t('account.signOut')} detail={email} onClick={logOut} />
      </RowGroup>
      <RowGroup>
        <DeleteAccountRow backup={<BackupRow />} />
      </RowGroup>
      {question}
    </>
  );
}

import { Monitor, MonitorSmartphone, Smartphone } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { listDevices, signOutDevice, type SignIn } from '../../data/account/account';
import { useRequest } from '../../data/http/use-request';
import { formatInstant } from '../../i18n/dates';
import { errorText } from '../../i18n/error-text';
import { SheetRow } from '../../ui/lists/sheet-row';
import { ask } from '../../ui/overlays/ask';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { ListRow, RowGroup } from '../../ui/lists/list-row';
import { Loading } from '../../ui/lists/loading';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';

export function DevicesRow() {
  const { t } = useTranslation();
  return (
    <SheetRow icon={MonitorSmartphone} title={t('account.devices.title')}>
      {(close) => <DevicesSheet onClose={close} />}
    </SheetRow>
  );
}

function DevicesSheet({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { answer: devices, failure, setAnswer, retry } = useRequest(listDevices);
  const attempt = useAttempt();

  async function signOut({ id, label, lastSeenAt }: Omit<SignIn, 'createdAt' | 'current'>) {
    const lastSeen = t('account.devices.lastSeen', { when: formatInstant(lastSeenAt) });
    const text = [`${label || t('account.devices.unknown')} · ${lastSeen}`, t('account.devices.text')];
    if (!(await ask({ title: t('account.devices.sure'), text, yes: t('account.signOut'), danger: true }))) return;
    await signOutDevice(id);
    setAnswer(devices?.filter((device) => device.id !== id) ?? []);
  }

  return (
    <Sheet title={t('account.devices.title')} variant="drawer" onClose={onClose}>
      <p className="muted">{t('account.devices.text')}</p>
      <FormError>{failure ? errorText(failure) : attempt.error}</FormError>
      {!devices && (failure ? <Button onClick={retry}>{t('words.retry')}</Button> : <Loading />)}
      {devices && (
        <RowGroup>
          {devices.map(({ id, label, current, lastSeenAt }) => (
            <ListRow
              key={id}
              icon={/Android|iPhone|iOS/.test(label) ? Smartphone : Monitor}
              title={label || t('account.devices.unknown')}
              detail={
                current ? t('settings.thisDevice') : t('account.devices.lastSeen', { when: formatInstant(lastSeenAt) })
              }
            >
              {!current && (
                <Button variant="quiet" onClick={() => attempt.run(() => signOut({ id, label, lastSeenAt }))}>
                  {t('account.signOut')}
                </Button>
              )}
            </ListRow>
          ))}
        </RowGroup>
      )}
    </Sheet>
  );
}

import { Eraser, LogOut } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { renameDevice, signOutDevice, type Device } from '../../data/people/devices';
import { formatInstant } from '../../i18n/dates';
import { dotted } from '../../ledger/text';
import { TextField } from '../../ui/controls/field';
import { RowGroup } from '../../ui/lists/list-row';
import { SheetRow } from '../../ui/lists/sheet-row';
import { FormSheet } from '../../ui/overlays/form-sheet';
import { Question } from '../../ui/overlays/question';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';

const ERASE = ['erase', Eraser] as const;
const ENDINGS = [ERASE, ['signOut', LogOut]] as const;

export function DeviceSheet({ device, onClose }: { device: Device; onClose: () => void }) {
  const { t } = useTranslation();
  const [typed, setTyped] = useState(device.name);
  const attempt = useAttempt(undefined, ['name']);
  const name = device.name || t('devices.unknown');
  // Two phones of one make have the same name until they are given others.
  const whose = dotted([device.memberName, t('devices.lastSeen', { when: formatInstant(device.lastSeenAt) })]);

  async function save() {
    if (typed !== device.name) await renameDevice(device.id, typed);
    onClose();
  }

  async function end(how: 'erase' | 'signOut') {
    await signOutDevice(device.id, { erase: how === 'erase' });
    onClose();
    showToast({ text: t(`devices.${how}.done`, { name }) });
  }

  return (
    <FormSheet title={name} onClose={onClose} attempt={attempt} onSubmit={save}>
      <p className="muted">{device.current ? t('settings.thisDevice') : whose}</p>
      {!device.current && (
        <RowGroup>
          {(device.signedOut ? [ERASE] : ENDINGS).map(([how, icon]) => (
            <SheetRow key={how} icon={icon} title={t(`devices.${how}.title`)} detail={t(`devices.${how}.detail`)}>
              {(close) => (
                <Question
                  title={t(`devices.${how}.sure`, { name })}
                  yes={t(`devices.${how}.yes`)}
                  danger
                  onYes={() => end(how)}
                  onClose={close}
                >
                  <p className="muted">{whose}</p>
                  <p>{t(`devices.${how}.text`)}</p>
                </Question>
              )}
            </SheetRow>
          ))}
        </RowGroup>
      )}
      <TextField
        autoComplete="off"
        label={t('devices.name')}
        hint={t('devices.nameHint')}
        error={attempt.errorOf('name')}
        value={typed}
        onChange={setTyped}
      />
    </FormSheet>
  );
}

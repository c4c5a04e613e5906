import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Sheet } from '../../ui/overlays/sheet';
import { AskCopyPin } from './ask-pin';
import { pinOfCopy } from './lock-state';

type Props = { userId: string; onClose: () => void; children: ReactNode };

/** Shows its children once the PIN of a signed-out owner's copy has been given, or at once if it had none. */
export function CopyLock({ userId, onClose, children }: Props) {
  const { t } = useTranslation();
  const [pin] = useState(() => pinOfCopy(userId));
  const [proved, setProved] = useState(false);
  if (!pin || proved) return children;

  return (
    <Sheet title={t('lock.copyTitle')} onClose={onClose}>
      <p className="muted">{t('lock.copyText')}</p>
      <AskCopyPin first={pin} onRight={() => setProved(true)} />
    </Sheet>
  );
}

import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { storePin, storePinOfCopy, useLock, type StoredPin } from './lock-state';
import { secondsToWait, tryPin } from './pin';
import { PinPad } from './pin-pad';

/** Asks for the signed-in owner's PIN. */
export function AskPin({ onRight }: { onRight: () => void }) {
  const pin = useLock((lock) => lock.pin);
  return <AskForPin pin={pin} onTried={storePin} onRight={onRight} />;
}

/** Asks for the PIN of someone who is parked or signed out. */
export function AskCopyPin({ first, onRight }: { first: StoredPin; onRight: (pin: StoredPin) => void }) {
  const [pin, setPin] = useState(first);
  return <AskForPin pin={pin} onTried={(tried) => (storePinOfCopy(tried), setPin(tried))} onRight={onRight} />;
}

/** `onTried` must store the PIN, which counts its misses. */
type Props = { pin: StoredPin | null; onTried: (pin: StoredPin) => void; onRight: (pin: StoredPin) => void };

function AskForPin({ pin, onTried, onRight }: Props) {
  const { t } = useTranslation();
  const [missed, setMissed] = useState(false);
  const [now, setNow] = useState(Date.now);
  const wait = pin ? secondsToWait(pin, now) : 0;

  useEffect(() => {
    if (wait === 0) return;
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, [wait]);

  function guess(digits: string) {
    if (!pin) return;
    const outcome = tryPin(pin, digits, Date.now());
    setNow(Date.now());
    setMissed(!outcome.right);
    if (outcome.right) onRight(outcome.pin);
    onTried(outcome.pin);
  }

  const miss = missed ? t('lock.wrong') : undefined;
  return <PinPad prompt={t('lock.enter')} error={wait > 0 ? t('lock.wait', { count: wait }) : miss} onPin={guess} />;
}

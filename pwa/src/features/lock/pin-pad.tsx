import { Delete } from 'lucide-react';
import { useEffectEvent, useLayoutEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { latinDigits } from '../../ledger/digits';
import { FormError } from '../../ui/controls/field';
import styles from './lock.module.css';
import { PIN_LENGTH } from './pin';

interface Props {
  prompt: string;
  error?: string;
  /** Gets each whole PIN, after which the pad is empty again. */
  onPin: (digits: string) => void;
}

export function PinPad({ prompt, error, onPin }: Props) {
  const { t } = useTranslation();
  const [digits, setDigits] = useState('');
  const rubOut = () => setDigits(digits.slice(0, -1));

  function press(digit: string) {
    const whole = digits.length + 1 === PIN_LENGTH;
    setDigits(whole ? '' : digits + digit);
    if (whole) onPin(digits + digit);
  }

  const onKey = useEffectEvent(({ key }: KeyboardEvent) => {
    if (/^\d$/.test(latinDigits(key))) press(latinDigits(key));
    if (key === 'Backspace') rubOut();
  });
  // Listens from the moment that the pad shows, so that no quick key is missed.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => onKey(event);
    addEventListener('keydown', listener);
    return () => removeEventListener('keydown', listener);
  }, []);

  return (
    <div className={styles.pad}>
      <p aria-live="polite">{prompt}</p>
      <div role="img" aria-label={t('lock.typed', { typed: digits.length, of: PIN_LENGTH })} className={styles.dots}>
        {Array.from({ length: PIN_LENGTH }, (_, place) => (
          <span key={place} className={place < digits.length ? styles.filled : undefined} />
        ))}
      </div>
      <div className={styles.error}>
        <FormError>{digits === '' && error}</FormError>
      </div>
      <div data-repeatable className={styles.keys}>
        {[...'1234567890'].map((digit) => (
          <button key={digit} type="button" onClick={() => press(digit)}>
            {digit}
          </button>
        ))}
        <button type="button" aria-label={t('words.delete')} onClick={rubOut}>
          <Delete size={24} />
        </button>
      </div>
    </div>
  );
}

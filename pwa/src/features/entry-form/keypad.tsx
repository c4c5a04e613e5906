import { Delete } from 'lucide-react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { keyFor, KEYS, type Key } from '../../ledger/keypad';
import styles from './keypad.module.css';

const SIGNS = { '⌫': 'backspace', '×': 'times', '−': 'minus', '+': 'plus', '=': 'equals', '.': 'point' } as const;
const isSign = (key: Key): key is keyof typeof SIGNS => key in SIGNS;

/** The 16 keys. It also takes a real keyboard's, from anywhere in its dialog but a text field. */
export function Keypad({ onKey, onEnter }: { onKey: (key: Key) => void; onEnter: () => void }) {
  const { t } = useTranslation();
  const ref = useRef<HTMLDivElement>(null);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || target.matches('input[type=text]')) return;
    const key = keyFor(event.key);
    const onOtherButton = target.matches('button, a') && !ref.current?.contains(target);
    if (!key && (event.key !== 'Enter' || onOtherButton)) return;
    event.preventDefault();
    if (key) onKey(key);
    else if (!event.repeat) onEnter();
  });

  useEffect(() => {
    const dialog = ref.current?.closest('dialog');
    const listener = (event: KeyboardEvent) => onKeyDown(event);
    dialog?.addEventListener('keydown', listener);
    return () => dialog?.removeEventListener('keydown', listener);
  }, []);

  return (
    <div ref={ref} role="group" data-repeatable aria-label={t('entries.keypad')} className={styles.keypad}>
      {KEYS.map((key) => (
        <button
          key={key}
          type="button"
          aria-label={isSign(key) ? t(`entries.keys.${SIGNS[key]}`) : undefined}
          className={isSign(key) && key !== '.' ? styles.operator : undefined}
          onClick={() => onKey(key)}
        >
          {key === '⌫' ? <Delete size={24} /> : key}
        </button>
      ))}
    </div>
  );
}

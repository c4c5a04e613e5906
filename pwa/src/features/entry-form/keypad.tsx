import { Delete } from 'lucide-react';
import { useEffect, useEffectEvent, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { keyFor, KEYS, type Key } from '../../ledger/money/keypad';
import styles from './keypad.module.css';

const SIGNS = { '⌫': 'backspace', '×': 'times', '−': 'minus', '+': 'plus', '=': 'equals', '.': 'point' } as const;
const isSign = (key: Key): key is keyof typeof SIGNS => key in SIGNS;

const isTypedInto = (element: Element) => element.matches('input[type=text], [data-typing]');

type Props = { onKey: (key: Key) => void; onPaste: (text: string) => void; onEnter: () => void };

/** The 16 keys. It also takes a real keyboard's, and a paste, from anywhere in its dialog but a field being typed in. */
export function Keypad({ onKey, onPaste, onEnter }: Props) {
  const { t } = useTranslation();
  const ref = useRef<HTMLDivElement>(null);

  const onKeyDown = useEffectEvent((event: KeyboardEvent) => {
    const target = event.target as HTMLElement;
    if (event.ctrlKey || event.metaKey || event.altKey || isTypedInto(target)) return;
    const key = keyFor(event.key);
    const onOtherButton = target.matches('button, a') && !ref.current?.contains(target);
    if (!key && (event.key !== 'Enter' || onOtherButton)) return;
    event.preventDefault();
    if (key) onKey(key);
    else if (!event.repeat) onEnter();
  });

  const onClipboard = useEffectEvent((event: ClipboardEvent) => {
    const focused = document.activeElement;
    if (!focused || !ref.current?.closest('dialog')?.contains(focused) || isTypedInto(focused)) return;
    onPaste(event.clipboardData?.getData('text') ?? '');
  });

  useEffect(() => {
    const dialog = ref.current?.closest('dialog');
    const stop = new AbortController();
    dialog?.addEventListener('keydown', (event) => onKeyDown(event), { signal: stop.signal });
    // Outside a field, a paste goes to wherever text was last selected.
    document.addEventListener('paste', (event) => onClipboard(event), { signal: stop.signal });
    return () => stop.abort();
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

import { X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { classNames } from './class-names';
import { IconButton } from './icon-button';
import { useOpenSheets } from './open-sheets';
import styles from './toast.module.css';

interface Toast {
  text: string;
  tone?: 'error';
  actions?: { label: string; onPress: () => unknown }[];
}

const readingMs = 4000;
const decidingMs = 10_000;

const useToast = create<{ toast?: Toast; count: number }>(() => ({ count: 0 }));

/** Shows a toast in place of the last one, so that Undo always means the latest thing done. */
export function showToast(toast: Toast) {
  useToast.setState(({ count }) => ({ toast, count: count + 1 }));
}

export function dismissToast() {
  useToast.setState({ toast: undefined });
}

/** A modal dialog makes the rest of the page inert, so each sheet has its own region and the top one gets the toast. */
export function Toasts({ sheetId }: { sheetId?: string }) {
  const { toast, count } = useToast();
  const onTop = useOpenSheets(({ sheets }) => sheets.at(-1)?.id === sheetId);
  return (
    <div aria-live="polite" className={classNames(styles.region, sheetId !== undefined && styles.overSheet)}>
      {toast && onTop && <ToastBar key={count} toast={toast} />}
    </div>
  );
}

function ToastBar({ toast }: { toast: Toast }) {
  const { t } = useTranslation();
  const [held, setHeld] = useState(false);

  useEffect(() => {
    if (held) return;
    const timer = setTimeout(dismissToast, toast.actions || toast.tone ? decidingMs : readingMs);
    return () => clearTimeout(timer);
  }, [held, toast]);

  return (
    <div
      role={toast.tone ? 'alert' : 'status'}
      className={classNames(styles.toast, toast.tone && styles.error)}
      onPointerMove={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      onFocus={() => setHeld(true)}
      onBlur={() => setHeld(false)}
    >
      <p className={styles.text}>{toast.text}</p>
      <div className={styles.actions}>
        {toast.actions?.map(({ label, onPress }) => (
          <button
            key={label}
            type="button"
            className={styles.action}
            onClick={() => {
              dismissToast();
              onPress();
            }}
          >
            {label}
          </button>
        ))}
        <IconButton icon={X} label={t('words.dismiss')} onClick={dismissToast} />
      </div>
    </div>
  );
}

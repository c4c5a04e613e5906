import { X } from 'lucide-react';
import {
  useEffectEvent,
  useId,
  useInsertionEffect,
  useLayoutEffect,
  useRef,
  useState,
  type FormEvent,
  type ReactNode,
} from 'react';
import { createPortal, flushSync } from 'react-dom';
import { useTranslation } from 'react-i18next';
import { afterPaint } from '../after-paint';
import { classNames } from '../class-names';
import { IconButton } from '../controls/icon-button';
import { followKeyboard } from './keyboard-inset';
import { openQuickly } from './open-quickly';
import { stackSheet, useOpenSheets } from './open-sheets';
import { rehearse } from './rehearse';
import styles from './sheet.module.css';
import { dismissToast, Toasts } from './toast';
import { confirmDiscard, useTyping } from './use-typing';

interface Props {
  title: string;
  /** Leaves the title and the close button to screen readers and keyboards, for a sheet that needs the height. */
  hideTitle?: boolean;
  /** Its shape on a wide screen. On a phone it always rises from the bottom. */
  variant?: 'modal' | 'drawer';
  /** For a sheet that is opened all day, and has a submit button. It can be built ahead in a hidden `Activity`. */
  quick?: boolean;
  className?: string;
  footer?: ReactNode;
  onClose: () => void;
  /** Makes the body and the footer one form, which asks before it closes on what was typed. */
  onSubmit?: () => unknown;
  /** Whether closing would lose something, for a form that knows better than its text fields show. */
  unsaved?: boolean;
  children: ReactNode;
}

let isPressTaken = false;

/** With no tap in between, one Back or Escape cancels both a question and the sheet under it, in the same task. */
function isFirstOfPress(): boolean {
  if (isPressTaken) return false;
  setTimeout(() => (isPressTaken = false));
  return (isPressTaken = true);
}

/** Save stays in view while a long form scrolls, and would otherwise seem to do nothing. */
function showFault(form: Element): void {
  const alert = form.querySelector('[role=alert]');
  // A field's error has an id, and means little without its field.
  (alert?.id ? alert.parentElement : alert)?.scrollIntoView({ block: 'nearest' });
}

/** A modal dialog that is open for as long as it is mounted. */
export function Sheet({
  title,
  hideTitle,
  variant = 'modal',
  quick,
  className,
  footer,
  onClose,
  onSubmit,
  unsaved,
  children,
}: Props) {
  const { t } = useTranslation();
  const id = useId();
  const ref = useRef<HTMLDialogElement>(null);
  // Outside the document until it opens, so that one built ahead costs the page nothing.
  const [host] = useState(() => (quick ? document.createElement('div') : undefined));
  // The only kind of effect that runs while hidden.
  useInsertionEffect(() => host && rehearse(host), [host]);
  const pressedBackdrop = useRef(false);
  const typing = useTyping();
  const wouldLose = () => unsaved ?? (onSubmit !== undefined && typing.hasTyped());

  function close() {
    if (wouldLose()) void confirmDiscard().then((sure) => sure && onClose());
    else onClose();
  }

  async function submit(event: FormEvent) {
    const form = event.currentTarget;
    event.preventDefault();
    // React bubbles events through portals, so a sheet opened from a form would submit that form too.
    event.stopPropagation();
    await onSubmit?.();
    afterPaint(() => showFault(form));
  }

  const content = (
    <>
      <div className={styles.body}>{children}</div>
      {footer && <div className={styles.footer}>{footer}</div>}
    </>
  );

  return createPortal(
    <>
      <dialog
        ref={ref}
        id={id}
        tabIndex={-1}
        aria-labelledby={`${id}-title`}
        className={classNames(styles.sheet, styles[variant], hideTitle && styles.untitled, className)}
        onCancel={(event) => {
          if (event.target !== ref.current) return;
          event.preventDefault();
          const isFirst = isFirstOfPress();
          if (event.cancelable || !wouldLose()) close();
          // It is closed and reopened all the same, and the question must open after that to be on top.
          else if (isFirst) event.target.addEventListener('close', close, { once: true });
        }}
        onFocus={typing.onFocus}
        // A drag that starts in a field and ends outside also clicks the backdrop, and must not lose the form.
        onPointerDown={(event) => (pressedBackdrop.current = event.target === ref.current)}
        onClick={(event) => pressedBackdrop.current && event.target === ref.current && close()}
      >
        <Opener id={id} host={host} onClose={close} />
        <div className={styles.header}>
          <h2 id={`${id}-title`}>{title}</h2>
          <IconButton icon={X} label={t('words.close')} onClick={close} />
        </div>
        {onSubmit ? (
          <form noValidate className={styles.content} onSubmit={submit}>
            {content}
          </form>
        ) : (
          <div className={styles.content}>{content}</div>
        )}
        <Toasts sheetId={id} />
      </dialog>
      {quick && <div className={styles.scrim} onClick={close} />}
    </>,
    host ?? document.body,
  );
}

/** Returns the function that closes it. */
function openModal(dialog: HTMLDialogElement): () => void {
  // After a second Back or Escape in a row the browser closes a dialog, whatever the page says.
  const reopen = () => dialog.open || dialog.showModal();
  dialog.showModal();
  dialog.addEventListener('close', reopen);
  return () => {
    dialog.removeEventListener('close', reopen);
    dialog.close();
    // Chrome gives a field its focus back but not its caret, and it then takes no typing.
    const field = document.activeElement;
    if ((field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement) && field.selectionStart !== null)
      field.setSelectionRange(field.selectionStart, field.selectionEnd);
  };
}

/** Effects run children first, so a sheet opens from its first child, and a sheet within it opens later and on top. */
function Opener({ id, host, onClose }: { id: string; host?: HTMLElement; onClose: () => void }) {
  const closeNow = useEffectEvent(() => flushSync(onClose));

  useLayoutEffect(() => {
    if (host) document.body.append(host);
    const dialog = document.getElementById(id) as HTMLDialogElement;
    // An Undo left over from the last thing done would seem to belong to this sheet.
    dismissToast();
    // Only a true modal can lie over another. And without a tap, Chrome's Back would skip the sentinel.
    const isQuick = host && useOpenSheets.getState().sheets.length === 0 && navigator.userActivation?.isActive;
    const shut = isQuick ? openQuickly(dialog, () => closeNow()) : openModal(dialog);
    (dialog.querySelector<HTMLElement>('[data-autofocus]') ?? dialog).focus();
    const unstack = stackSheet({ id, close: () => closeNow() });
    const unfollow = followKeyboard(dialog);
    return () => {
      unstack();
      unfollow();
      shut();
      host?.remove();
    };
  }, [id, host]);

  return null;
}

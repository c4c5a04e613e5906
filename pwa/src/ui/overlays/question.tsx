import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../controls/button';
import { FormError } from '../controls/field';
import { Sheet } from './sheet';
import { useAttempt } from '../use-attempt';

interface Props {
  title: string;
  yes: string;
  /** "Cancel" unless given. */
  no?: string;
  /** Marks a yes that cannot be undone. */
  danger?: boolean;
  /** Holds back the yes. */
  disabled?: boolean;
  onYes: () => unknown;
  /** For a no that means more than closing. */
  onNo?: () => unknown;
  onClose: () => void;
  children: ReactNode;
}

/** A sheet that asks yes or no, and stays open to say why if acting on the answer fails. */
export function Question({ title, yes, no, danger, disabled, onYes, onNo, onClose, children }: Props) {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const answer = (act?: () => unknown) =>
    attempt.run(async () => {
      await act?.();
      onClose();
    });

  const footer = (
    <>
      <Button onClick={() => answer(onNo)}>{no ?? t('words.cancel')}</Button>
      <Button
        variant={danger ? 'danger' : 'primary'}
        disabled={disabled}
        busy={attempt.busy}
        onClick={() => answer(onYes)}
      >
        {yes}
      </Button>
    </>
  );
  return (
    <Sheet title={title} onClose={onClose} footer={footer}>
      {children}
      <FormError>{attempt.error}</FormError>
    </Sheet>
  );
}

import { useEffect, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../controls/button';
import { FormError } from '../controls/field';
import { useAsked, withdrawQuestion, type Wording } from './ask';
import { Sheet } from './sheet';
import { useAttempt } from '../use-attempt';

interface Props extends Wording {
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

/** Where `ask` shows its question. */
export function AskedQuestion() {
  const { open } = useAsked();
  useEffect(() => withdrawQuestion, []);
  if (!open) return null;
  const { text, answer, ...words } = open;
  return (
    <Question key={words.title} {...words} onYes={() => answer(true)} onClose={() => answer(false)}>
      {[text].flat().map((paragraph) => (
        <p key={paragraph}>{paragraph}</p>
      ))}
    </Question>
  );
}

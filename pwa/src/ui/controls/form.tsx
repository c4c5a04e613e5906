import { useEffect, useRef, type ReactNode } from 'react';
import { Button } from './button';
import { FormError } from './field';

/** Reads what was typed, by a field's `name`. */
export type Typed = (name: string) => string;

interface Props {
  /** From `useAttempt`. */
  attempt: { run(work: () => unknown): unknown; busy: boolean; error?: string };
  submitLabel: string;
  onSubmit: (typed: Typed) => unknown;
  children: ReactNode;
}

/** A form whose fields hold their own text, as password managers like. Its errors are ours, not the browser's. */
export function Form({ attempt, submitLabel, onSubmit, children }: Props) {
  const form = useRef<HTMLFormElement>(null);
  useEffect(() => form.current?.querySelector<HTMLElement>('[aria-invalid]')?.focus(), [attempt.busy]);

  return (
    <form
      ref={form}
      noValidate
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        const fields = new FormData(event.currentTarget);
        attempt.run(() => onSubmit((name) => String(fields.get(name) ?? '')));
      }}
    >
      {children}
      <FormError>{attempt.error}</FormError>
      <Button type="submit" variant="primary" block busy={attempt.busy}>
        {submitLabel}
      </Button>
    </form>
  );
}

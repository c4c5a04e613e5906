import { useEffect, useRef, useState, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import limits from '../../../../sync/contract/limits.json';
import { TextField, type FieldProps } from './field';

/** A date that is half typed reads as empty, so the field itself keeps its form from being sent. */
export function DateField({ error, onBlur, ...props }: FieldProps<Omit<ComponentProps<'input'>, 'ref'>>) {
  const { t } = useTranslation();
  const ref = useRef<HTMLInputElement>(null);
  const [halfTyped, setHalfTyped] = useState(false);

  useEffect(() => {
    const input = ref.current;
    const form = input?.form;
    function holdBack(event: Event) {
      setHalfTyped(Boolean(input?.validity.badInput));
      if (!input?.validity.badInput) return;
      event.preventDefault();
      event.stopPropagation();
      input.focus();
    }
    form?.addEventListener('submit', holdBack);
    return () => form?.removeEventListener('submit', holdBack);
  }, []);

  return (
    <TextField
      type="date"
      min={`${limits.firstYear}-01-01`}
      max={`${limits.lastYear}-12-31`}
      {...props}
      ref={ref}
      error={halfTyped && !props.value ? t('errors.bad_date') : error}
      onBlur={(event) => {
        setHalfTyped(event.target.validity.badInput);
        onBlur?.(event);
      }}
    />
  );
}

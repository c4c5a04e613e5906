import { CircleAlert } from 'lucide-react';
import { useEffect, useId, useRef, useState, type ChangeEvent, type ComponentProps, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import limits from '../../../../sync/contract/limits.json';
import { classNames } from '../class-names';
import styles from './field.module.css';

interface Caption {
  label: string;
  hideLabel?: boolean;
  hint?: string;
  error?: string | null;
  className?: string;
  /** Gets the new text, as every other control's gets its value. */
  onChange?: (text: string, event: ChangeEvent) => void;
}

export type FieldProps<Control> = Caption & Omit<Control, 'onChange'>;

/** Splits a field's props into those of its control, and the frame that labels and describes it. */
export function useField<Props extends Caption>({
  label,
  hideLabel,
  hint,
  error,
  className,
  onChange,
  ...rest
}: Props) {
  const id = useId();
  const control = {
    ...rest,
    id,
    className: styles.control,
    onChange: (event: ChangeEvent) => onChange?.((event.target as HTMLInputElement).value, event),
    'aria-invalid': error ? true : undefined,
    'aria-describedby': error || hint ? `${id}-help` : undefined,
  };
  const frame = (children: ReactNode) => (
    <div className={classNames(styles.field, className)}>
      <label htmlFor={id} className={hideLabel ? 'visually-hidden' : styles.label}>
        {label}
      </label>
      {children}
      <FormError id={`${id}-help`}>{error}</FormError>
      {hint && !error && (
        <p id={`${id}-help`} className="muted small">
          {hint}
        </p>
      )}
    </div>
  );
  return { control, frame };
}

/** `trailing` is a button drawn inside the box, after the text. */
export function TextField({ trailing, ...props }: FieldProps<ComponentProps<'input'>> & { trailing?: ReactNode }) {
  const { control, frame } = useField(props);
  return frame(
    <div className={classNames(styles.box, Boolean(trailing) && styles.withTrailing)}>
      <input {...control} />
      {trailing}
    </div>,
  );
}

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

export function TextArea(props: FieldProps<ComponentProps<'textarea'>>) {
  const { control, frame } = useField(props);
  return frame(<textarea rows={3} {...control} />);
}

type CheckboxProps = { label: string; checked: boolean; disabled?: boolean; onChange: (checked: boolean) => void };

export function Checkbox({ label, onChange, ...input }: CheckboxProps) {
  return (
    <label className={styles.checkbox}>
      <input type="checkbox" {...input} onChange={(event) => onChange(event.target.checked)} />
      {label}
    </label>
  );
}

export function FormError({ id, children }: { id?: string; children?: ReactNode }) {
  if (!children) return null;
  return (
    <p id={id} role="alert" className={styles.error}>
      <CircleAlert size={16} />
      {children}
    </p>
  );
}

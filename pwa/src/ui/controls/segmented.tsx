import { useId } from 'react';
import { classNames } from '../class-names';
import styles from './segmented.module.css';

interface Props<Value extends string> {
  label: string;
  value: Value;
  options: readonly { value: Value; label: string; tone?: 'received' | 'given' }[];
  onChange: (value: Value) => void;
  className?: string;
}

export function Segmented<Value extends string>({ label, value, options, onChange, className }: Props<Value>) {
  const name = useId();
  return (
    <div role="radiogroup" aria-label={label} className={classNames(styles.group, className)}>
      {options.map((option) => (
        <label
          key={option.value}
          className={classNames(styles.option, option.value === value && styles[option.tone ?? 'chosen'])}
        >
          <input type="radio" name={name} checked={option.value === value} onChange={() => onChange(option.value)} />
          {option.label}
        </label>
      ))}
    </div>
  );
}

import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './chip.module.css';
import { classNames } from '../class-names';

interface Face {
  icon?: LucideIcon;
  /** Marks a value that is not the usual one. */
  chosen?: boolean;
}

export function face(Icon: LucideIcon | undefined, text: ReactNode) {
  return (
    <>
      {Icon && <Icon size={16} />}
      <span className="truncate">{text}</span>
    </>
  );
}

export const look = (chosen?: boolean) => classNames(styles.chip, chosen && styles.chosen);

export function Chip({ icon, chosen, children, ...button }: Face & ComponentProps<'button'>) {
  return (
    <button type="button" className={look(chosen)} {...button}>
      {face(icon, children)}
    </button>
  );
}

/** A chip that is on or off, to a screen reader too. */
export function ToggleChip({ on, ...chip }: { on: boolean } & Omit<ComponentProps<typeof Chip>, 'chosen'>) {
  return <Chip chosen={on} aria-pressed={on} {...chip} />;
}

export interface Choice<Value> extends Face {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** The real control lies unseen over the chip, so that the phone opens its own picker. */
export function SelectChip<Value extends string>(
  props: Choice<Value> & { options: { value: Value; label: string }[] },
) {
  const { icon, chosen, label, value, options, onChange } = props;
  return (
    <span className={look(chosen)}>
      <span aria-hidden>{face(icon, options.find((option) => option.value === value)?.label)}</span>
      <select aria-label={label} value={value} onChange={(event) => onChange(event.target.value as Value)}>
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
    </span>
  );
}

export function ChipGroup({ legend, children }: { legend: string; children: ReactNode }) {
  return (
    <fieldset>
      <legend className={classNames('section-title', styles.legend)}>{legend}</legend>
      <div className="cluster">{children}</div>
    </fieldset>
  );
}

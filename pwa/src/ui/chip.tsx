import type { LucideIcon } from 'lucide-react';
import { useRef, useState, type ComponentProps, type ReactNode } from 'react';
import limits from '../../../sync/contract/limits.json';
import styles from './chip.module.css';
import { classNames } from './class-names';

interface Face {
  icon?: LucideIcon;
  /** Marks a value that is not the usual one. */
  chosen?: boolean;
}

function face(Icon: LucideIcon | undefined, text: ReactNode) {
  return (
    <>
      {Icon && <Icon size={16} />}
      <span className="truncate">{text}</span>
    </>
  );
}

const look = (chosen?: boolean) => classNames(styles.chip, chosen && styles.chosen);

export function Chip({ icon, chosen, children, ...button }: Face & ComponentProps<'button'>) {
  return (
    <button type="button" className={look(chosen)} {...button}>
      {face(icon, children)}
    </button>
  );
}

interface Choice<Value> extends Face {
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

/** A `DateChip`'s value while a part of its date is missing. It is no date, and so is refused at a save. */
export const HALF_TYPED = '--';

/** Reached by the keyboard, it shows the real field and takes the keys, which `data-typing` tells a keypad. */
export function DateChip({ icon, chosen, label, value, text, onChange }: Choice<string> & { text: string }) {
  const pointedAt = useRef(false);
  const [typing, setTyping] = useState(false);
  return (
    <span className={look(chosen)}>
      <span aria-hidden>{face(icon, value === HALF_TYPED ? label : text)}</span>
      <input
        type="date"
        aria-label={label}
        data-typing={typing || undefined}
        min={`${limits.firstYear}-01-01`}
        max={`${limits.lastYear}-12-31`}
        value={value === HALF_TYPED ? '' : value}
        onChange={({ target }) => onChange(target.validity.badInput ? HALF_TYPED : target.value)}
        onPointerDown={() => (pointedAt.current = true)}
        onFocus={() => setTyping(!pointedAt.current)}
        onBlur={() => {
          pointedAt.current = false;
          setTyping(false);
        }}
        // A desktop browser opens its calendar only from an icon, which is hidden here.
        onClick={(event) => event.currentTarget.showPicker?.()}
      />
    </span>
  );
}

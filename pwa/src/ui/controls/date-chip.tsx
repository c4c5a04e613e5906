import { useRef, useState } from 'react';
import limits from '../../../../sync/contract/limits.json';
import { face, look, type Choice } from './chip';

/** A `DateChip`'s value while a part of its date is missing. It is no date, and so is refused at a save. */
const HALF_TYPED = '--';

interface DateChoice extends Choice<string> {
  text: string;
  /** Reports a date from the keyboard at each key. Otherwise it waits for Enter, or for leaving. */
  eachKey?: boolean;
}

/** Under the keyboard it shows the real field and takes the keys, which `data-typing` tells a keypad. */
export function DateChip({ icon, chosen, label, value, text, eachKey, onChange }: DateChoice) {
  const pointedAt = useRef(false);
  const keyed = useRef(false);
  const [typing, setTyping] = useState(false);
  const [unreported, setUnreported] = useState<string>();
  const shown = unreported ?? value;

  function report() {
    keyed.current = false;
    setUnreported(undefined);
    if (unreported !== undefined) onChange(unreported);
  }

  return (
    <span className={look(chosen)}>
      <span aria-hidden>{face(icon, value === HALF_TYPED ? label : text)}</span>
      <input
        type="date"
        aria-label={label}
        data-typing={typing || undefined}
        min={`${limits.firstYear}-01-01`}
        max={`${limits.lastYear}-12-31`}
        value={shown === HALF_TYPED ? '' : shown}
        onChange={({ target }) => {
          const date = target.validity.badInput ? HALF_TYPED : target.value;
          if (keyed.current && !eachKey) setUnreported(date);
          else onChange(date);
        }}
        onKeyDown={(event) => {
          if (event.key === 'Enter') report();
          else if (!event.defaultPrevented && /^(\d|Arrow|Backspace|Delete)/.test(event.key))
            setTyping((keyed.current = true));
        }}
        onPointerDown={() => {
          pointedAt.current = true;
          report();
        }}
        onFocus={() => setTyping(!pointedAt.current)}
        onBlur={() => {
          pointedAt.current = false;
          setTyping(false);
          report();
        }}
        // A desktop browser opens its calendar only from an icon, which is hidden here.
        onClick={(event) => event.currentTarget.showPicker?.()}
      />
    </span>
  );
}

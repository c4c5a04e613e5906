import { useId, useState, type ComponentProps, type KeyboardEvent } from 'react';
import { TextField } from '../../../ui/controls/field';
import { isComposing, withControl } from '../editor-keys';
import styles from './grid.module.css';

interface Completion {
  text: string;
  detail?: string;
  take: () => void;
}

type Props = ComponentProps<typeof TextField> & {
  listLabel: string;
  complete: () => Completion[];
  /** Enter or Tab with nothing marked, before the focus moves. */
  onGoOn?: () => void;
};

const reveal = (element: HTMLElement | null) => void element?.scrollIntoView({ block: 'nearest' });

/**
 * A combobox, since a datalist would take the arrows even while it is shut. Nothing is marked until an arrow is
 * pressed, so Enter keeps a new "Sugar" from turning into a remembered "Sugar cubes".
 */
export function CompletingField({ listLabel, complete, onGoOn, onBlur, ...field }: Props) {
  const id = useId();
  const [seeking, setSeeking] = useState(false);
  const [marked, setMarked] = useState(-1);
  const offered = seeking ? complete() : [];
  const isOpen = offered.length > 0;

  function take(completion: Completion) {
    setSeeking(false);
    completion.take();
  }

  function handles({ key, shiftKey }: KeyboardEvent): boolean {
    if ((key === 'Enter' || key === 'Tab') && !shiftKey) {
      const completion = offered[marked];
      if (completion) take(completion);
      else onGoOn?.();
      return completion !== undefined;
    }
    if (isOpen && key === 'ArrowDown') setMarked(Math.min(marked + 1, offered.length - 1));
    else if (isOpen && key === 'ArrowUp' && marked >= 0) setMarked(marked - 1);
    else if (isOpen && key === 'Escape') setSeeking(false);
    else return false;
    return true;
  }

  return (
    <>
      <TextField
        {...field}
        role="combobox"
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={isOpen ? id : undefined}
        aria-activedescendant={offered[marked] && `${id}-${marked}`}
        onInput={() => (setSeeking(true), setMarked(-1))}
        onKeyDown={(event) => !isComposing(event) && !withControl(event) && handles(event) && event.preventDefault()}
        onBlur={(event) => (setSeeking(false), onBlur?.(event))}
      />
      {isOpen && (
        <ul
          ref={reveal}
          id={id}
          role="listbox"
          aria-label={listLabel}
          className={styles.completions}
          // The field keeps the focus, or the list would shut before the click.
          onMouseDown={(event) => event.preventDefault()}
        >
          {offered.map((completion, place) => (
            <li
              key={place}
              id={`${id}-${place}`}
              role="option"
              aria-selected={place === marked}
              onClick={() => take(completion)}
            >
              <span className="truncate">{completion.text}</span> <small>{completion.detail}</small>
            </li>
          ))}
        </ul>
      )}
    </>
  );
}

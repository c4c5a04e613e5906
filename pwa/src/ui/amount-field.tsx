import type { ChangeEvent, ComponentProps } from 'react';
import { latinDigits } from '../ledger/digits';
import { groupDigits } from '../ledger/money';
import { TextField } from './field';

type Props = Omit<ComponentProps<typeof TextField>, 'value' | 'onChange'> & {
  value: string;
  onChange: (text: string) => void;
};

/** Rupees, grouped as they are typed. Read it with `parseTypedRupees`; what is not a number stays as it was typed. */
export function AmountField({ onChange, ...props }: Props) {
  function regroup({ target: input }: ChangeEvent<HTMLInputElement>) {
    const bare = latinDigits(input.value).replaceAll(',', '');
    if (/^\d*\.?\d*$/.test(bare)) {
      const beforeCaret = input.value.slice(0, input.selectionStart ?? undefined).replaceAll(',', '').length;
      input.value = bare.replace(/^\d+/, groupDigits);
      const caret = new RegExp(`^(,?[^,]){${beforeCaret}}`).exec(input.value)?.[0].length ?? 0;
      input.setSelectionRange(caret, caret);
    }
    onChange(input.value);
  }
  return <TextField inputMode="decimal" autoComplete="off" placeholder="₹" {...props} onChange={regroup} />;
}

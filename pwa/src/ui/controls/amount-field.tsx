import { useState, type ChangeEvent, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { hasStrayComma, regroupTyped } from '../../ledger/money/money';
import { TextField } from './field';

type Props = Omit<ComponentProps<typeof TextField>, 'value' | 'onChange'> & {
  value: string;
  onChange: (text: string) => void;
};

/**
 * Rupees, grouped as they are typed. Read it with `parseTypedRupees`. What is not a number stays as it was typed, and
 * where a comma is the cause, the field says so in place of the form's `error`.
 */
export function AmountField({ onChange, onBlur, error, ...props }: Props) {
  const { t } = useTranslation();
  // `1,2` is on its way to `1,250`, so a comma is judged only once the typing has stopped.
  const [typing, setTyping] = useState(false);

  function change(text: string, { target, nativeEvent }: ChangeEvent) {
    const input = target as HTMLInputElement;
    const { inputType = '', data } = nativeEvent as InputEvent;
    const inserted = inputType.startsWith('delete') ? '' : (data ?? text);
    const grouped = regroupTyped(props.value, inserted, text);
    if (grouped !== text) {
      const beforeCaret = text.slice(0, input.selectionStart ?? undefined).replaceAll(',', '').length;
      input.value = grouped;
      const caret = new RegExp(`^(,?[^,]){${beforeCaret}}`).exec(grouped)?.[0].length ?? 0;
      input.setSelectionRange(caret, caret);
    }
    setTyping(inserted.length <= 1);
    onChange(grouped);
  }

  return (
    <TextField
      inputMode="decimal"
      autoComplete="off"
      placeholder="₹"
      {...props}
      error={hasStrayComma(props.value) && (error || !typing) ? t('problems.stray_comma') : error}
      onChange={change}
      onBlur={(event) => {
        setTyping(false);
        onBlur?.(event);
      }}
    />
  );
}

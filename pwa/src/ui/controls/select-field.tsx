import type { ComponentProps } from 'react';
import { useField, type FieldProps } from './field';

interface Choices {
  /** The name of the empty value, which is then offered first. */
  none?: string;
  options?: (readonly [value: string, name: string])[];
}

/** Its children come before `options`. */
export function SelectField({
  none,
  options = [],
  children,
  ...props
}: FieldProps<ComponentProps<'select'>> & Choices) {
  const { control, frame } = useField(props);
  return frame(
    <select {...control}>
      {none && <option value="">{none}</option>}
      {children}
      {options.map(([value, name]) => (
        <option key={value} value={value}>
          {name}
        </option>
      ))}
    </select>,
  );
}

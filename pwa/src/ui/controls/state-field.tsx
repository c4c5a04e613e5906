import { useTranslation } from 'react-i18next';
import { stateName } from '../../i18n/invoice-words';
import { STATE_CODES } from '../../ledger/gst/states';
import { SelectField } from './select-field';

interface Props {
  label?: string;
  /** A GST state code, or empty. */
  value: string;
  /** What an empty value stands for. */
  none?: string;
  onChange: (code: string) => void;
}

export function StateField({ label, none, ...select }: Props) {
  const { t, i18n } = useTranslation();
  const states = STATE_CODES.map((code) => [code, stateName(t, code)] as const);
  states.sort(([, a], [, b]) => a.localeCompare(b, i18n.language));
  return (
    <SelectField
      label={label ?? t('invoices.state')}
      none={none ?? t('invoices.noState')}
      options={states}
      {...select}
    />
  );
}

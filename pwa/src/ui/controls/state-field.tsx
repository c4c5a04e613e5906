import { useTranslation } from 'react-i18next';
import { stateName } from '../../i18n/invoice-words';
import { STATE_CODES } from '../../ledger/gst/states';
import { SelectField } from './field';

interface Props {
  label?: string;
  /** A GST state code, or empty. */
  value: string;
  /** What an empty value stands for. */
  none?: string;
  error?: string;
  onChange: (code: string) => void;
}

export function StateField({ label, none, onChange, ...select }: Props) {
  const { t, i18n } = useTranslation();
  const states = STATE_CODES.map((code) => ({ code, name: stateName(t, code) }));
  return (
    <SelectField label={label ?? t('invoices.state')} onChange={({ target }) => onChange(target.value)} {...select}>
      <option value="">{none ?? t('invoices.noState')}</option>
      {states
        .sort((a, b) => a.name.localeCompare(b.name, i18n.language))
        .map(({ code, name }) => (
          <option key={code} value={code}>
            {name}
          </option>
        ))}
    </SelectField>
  );
}

import { useTranslation } from 'react-i18next';
import type { PaidMode } from '../../ledger/invoices/invoice';
import { PAID_MODES } from '../../ledger/kinds/entry';
import { Segmented } from './segmented';

export function ModeSwitch(props: { value: PaidMode; onChange: (mode: PaidMode) => void }) {
  const { t } = useTranslation();
  const options = PAID_MODES.map((value) => ({ value, label: t(`words.modes.${value}`) }));
  return <Segmented label={t('words.mode')} options={options} {...props} />;
}

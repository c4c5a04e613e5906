import { useTranslation } from 'react-i18next';
import { formatRupees, groupedRupees } from '../../ledger/money/money';
import { AmountField } from '../../ui/controls/amount-field';
import { ModeSwitch } from '../../ui/controls/mode-switch';
import type { RefundDraft } from './refund-draft';

interface Props {
  label: string;
  value: RefundDraft;
  overpaidPaise: number;
  refundablePaise: number;
  error?: string;
  onChange: (refund: RefundDraft) => void;
}

export function RefundFields({ label, value, overpaidPaise, refundablePaise, error, onChange }: Props) {
  const { t } = useTranslation();
  return (
    <>
      <AmountField
        label={label}
        hint={t('invoices.credit.upTo', { most: formatRupees(refundablePaise) })}
        error={error}
        value={value.amount ?? groupedRupees(overpaidPaise)}
        onChange={(amount) => onChange({ ...value, amount })}
      />
      <ModeSwitch value={value.mode} onChange={(mode) => onChange({ ...value, mode })} />
    </>
  );
}

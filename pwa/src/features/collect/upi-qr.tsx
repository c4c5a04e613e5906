import { Check } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useAsked } from '../../data/collect/use-collecting';
import { commit } from '../../data/commands';
import { addEntry } from '../../data/entries/write-entries';
import { useMay } from '../../data/held/use-may';
import { newId } from '../../data/store/ids';
import type { CustomerView } from '../../data/customers/use-customers';
import { useProfile } from '../../data/profile/use-profile';
import { formatMonth } from '../../i18n/dates';
import { monthBefore } from '../../ledger/bills/months';
import { askedPaiseOf } from '../../ledger/collect/round';
import { monthOf } from '../../ledger/dates';
import { knownDuePaise } from '../../ledger/entries/balance';
import { DEFAULT_CATEGORY } from '../../ledger/entries/categories';
import { formatRupees, groupedRupees, parseOptionalRupees } from '../../ledger/money/money';
import type { Entry } from '../../ledger/kinds/entry';
import { GALLERY_LIMIT_PAISE, upiLink } from '../../ledger/money/upi';
import { AmountField } from '../../ui/controls/amount-field';
import { Button } from '../../ui/controls/button';
import { Chip } from '../../ui/controls/chip';
import { SaveError } from '../../ui/controls/save-error';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import { useToday } from '../../ui/use-today';
import { AskUpiId, UpiCard } from './upi-card';

type SumsProps = { customer: CustomerView; chosenPaise: number | null; onChoose: (paise: number) => void };

/** Someone who comes to pay what their reminder asked for may owe more than that. */
function Sums({ customer, chosenPaise, onChoose }: SumsProps) {
  const { t } = useTranslation();
  const today = useToday();
  const asked = useAsked(customer, today);
  if (!asked || askedPaiseOf(asked) >= knownDuePaise(customer)) return null;
  const month = formatMonth(monthBefore(monthOf(today)));
  const sums = [
    [askedPaiseOf(asked), asked.billPaise ? t('bills.told.title', { month }) : t('round.groups.today')],
    [knownDuePaise(customer), t('money.balanceDue')],
  ] as const;
  return (
    <div className="cluster">
      {sums.map(([paise, what]) => (
        <Chip key={paise} chosen={paise === chosenPaise} onClick={() => onChoose(paise)}>
          {`${formatRupees(paise)} · ${what}`}
        </Chip>
      ))}
    </div>
  );
}

type Props = { customer: CustomerView; onClose: () => void; onReceived: (entry: Entry) => unknown };

/** No web page learns whether a UPI payment went through, so only the owner's own button records one. */
export function UpiQr({ customer, onClose, onReceived }: Props) {
  const { t } = useTranslation();
  const may = useMay();
  const shop = useProfile();
  const [entryId] = useState(newId);
  // Fixed when the sheet opens: what is confirmed must be what was scanned, even if a sync moves the balance.
  const [amount, setAmount] = useState(() => {
    const due = knownDuePaise(customer);
    return due > 0 ? groupedRupees(due) : '';
  });
  const saving = useAttempt(t('entries.addFailed'));
  if (!shop) return null;
  const amountPaise = parseOptionalRupees(amount);
  const link = upiLink({ upiId: shop.upiId, name: shop.businessName, amountPaise: amountPaise ?? 0, id: entryId });

  async function record(amountPaise: number) {
    const fields = { customerId: customer.id, type: 'income', mode: 'upi', category: DEFAULT_CATEGORY } as const;
    const entry = await commit(addEntry, entryId, { ...fields, amountPaise });
    onClose();
    await onReceived(entry);
  }

  const footer = may.write && link && !!amountPaise && (
    <Button block variant="received" icon={Check} onClick={() => saving.run(() => record(amountPaise))}>
      {t('collect.upi.confirm', { amount: formatRupees(amountPaise) })}
    </Button>
  );
  return (
    <Sheet title={t('collect.upi.title')} onClose={onClose} footer={footer}>
      {link ? (
        <>
          <SaveError error={saving.failure}>{saving.error}</SaveError>
          <AmountField
            label={t('words.amount')}
            hint={amountPaise === 0 ? t('collect.upi.anyAmount') : undefined}
            error={amountPaise === null ? t('errors.bad_amount') : undefined}
            value={amount}
            onChange={setAmount}
          />
          <Sums customer={customer} chosenPaise={amountPaise} onChoose={(paise) => setAmount(groupedRupees(paise))} />
          {amountPaise !== null && <UpiCard shop={shop} link={link} />}
          <p className="muted small">
            {t('collect.upi.checkFirst')} {(amountPaise ?? 0) > GALLERY_LIMIT_PAISE && t('collect.upi.galleryLimit')}
          </p>
        </>
      ) : (
        <AskUpiId />
      )}
    </Sheet>
  );
}

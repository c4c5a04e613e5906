import { useState } from 'react';
import { useNavigate } from 'react-router-dom';
import { closedCash } from '../../data/entries/closed-cash';
import { useWillAsk } from '../../data/held/use-may';
import { newId } from '../../data/store/ids';
import { commitDraft } from '../../data/commands';
import { useSheetDraft } from '../../data/drafts/use-sheet-draft';
import { issueCreditNote } from '../../data/invoices/write-invoices';
import type { InvoiceView } from '../../data/invoices/use-invoices';
import { pathOfBill, useBillWords } from '../../i18n/bill-words';
import { totalRows } from '../../i18n/invoice-words';
import { errorCode } from '../../ledger/bahi-error';
import { creditNoteFor, leftToCredit, priceCredit, type Extent } from '../../ledger/invoices/credit-note';
import { checkRefund, ifWorth } from '../../ledger/invoices/settlement';
import { lacksBuyerForCredit } from '../../ledger/invoices/shortfalls';
import { formatRupees } from '../../ledger/money/money';
import { formatQuantity, parseQuantity } from '../../ledger/money/quantity';
import { facing, isPurchase, kindOfBill } from '../../ledger/purchases/purchase';
import { trim } from '../../ledger/text';
import { AmountField } from '../../ui/controls/amount-field';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { Checkbox, TextField } from '../../ui/controls/field';
import { Notice } from '../../ui/display/notice';
import { Segmented } from '../../ui/controls/segmented';
import { FormSheet } from '../../ui/overlays/form-sheet';
import { orHeld } from '../../ui/overlays/or-toast';
import { useAttempt } from '../../ui/use-attempt';
import { useToday } from '../../ui/use-today';
import { paiseIn } from './invoice-draft';
import { blankRefund, refundIn, type RefundDraft } from './refund-draft';
import { RefundFields } from './refund-fields';
import { TotalRows } from './total-rows';

const KINDS = ['all', 'goods', 'amount'] as const;

type Typed = Record<'amount' | 'reason' | 'number', string> & {
  kind: (typeof KINDS)[number];
  /** Each line's quantity. */
  returned: string[];
  wantsRefund: boolean;
  refundDraft: RefundDraft;
};

/** Null for what cannot be priced as it stands; issuing says why. */
function figuresOf({ invoice, notes }: InvoiceView, extent: Extent) {
  try {
    return { ...invoice, ...priceCredit(invoice, notes, extent) };
  } catch {
    return null;
  }
}

export function CreditSheet({ view, onClose }: { view: InvoiceView; onClose: () => void }) {
  const t = useBillWords(kindOfBill(view.invoice));
  const navigate = useNavigate();
  const today = useToday();
  const { invoice, notes, settlement } = view;
  const asks = useWillAsk(kindOfBill(invoice), 'add', undefined, { againstId: invoice.id });
  const [id] = useState(newId);
  const { typed, change, sheet, key } = useSheetDraft<Typed>(`credit-${invoice.id}`, onClose);
  const { kind = 'all', amount = '', reason = '', number = '', wantsRefund = false } = typed;
  const { returned = invoice.lines.map(() => ''), refundDraft = blankRefund(settlement, invoice.paidMode) } = typed;
  const quantityFields = invoice.lines.map((_, place) => `lines.${place}.quantityMilli`);
  const saving = useAttempt(undefined, ['reason', 'number', 'amountPaise', 'refundPaise', ...quantityFields]);

  const left = leftToCredit(invoice, notes);
  const quantitiesMilli = returned.map((text) => parseQuantity(trim(text) || '0') ?? NaN);
  const extent = ({ all: 'all', goods: { quantitiesMilli }, amount: { amountPaise: paiseIn(amount) } } as const)[kind];
  const figures = figuresOf(view, extent);
  const notePaise = figures?.totals.payablePaise ?? 0;
  const { overpaidPaise: overpaid, refundablePaise: refundable } = ifWorth(settlement, left.payablePaise - notePaise);
  const [overpaidPaise, refundablePaise] = [Math.min(overpaid, notePaise), Math.min(refundable, notePaise)];
  // A walk-in has no account to leave it in.
  const mustRefund = invoice.customerId === '' && overpaidPaise > 0;
  const refunds = refundablePaise > 0 && (mustRefund || wantsRefund);
  const refund = refundIn(refunds ? refundDraft : { ...refundDraft, amount: '' }, overpaidPaise);
  const { needlessDiscountPaise } = ifWorth(settlement, left.payablePaise - notePaise, refund.amountPaise || 0);

  async function issue() {
    const credit = { extent, reason, number, refundPaise: refund.amountPaise, refundMode: refund.mode };
    // What is wrong with it is said before anything is asked.
    creditNoteFor(invoice, notes, { ...credit, refundPaise: 0 }, today);
    checkRefund(refund.amountPaise, refundablePaise);
    if (
      !(await confirmSave({
        cash: await closedCash([], [facing(invoice, { ...refund, date: today, type: 'expense' })]),
      }))
    )
      return;
    const outcome = await orHeld(commitDraft(key, issueCreditNote, id, invoice.id, credit));
    onClose();
    if (outcome !== 'held') await navigate(pathOfBill(kindOfBill(invoice), id));
  }

  return (
    <FormSheet
      title={t('invoices.credit.title')}
      {...sheet}
      attempt={saving}
      onSubmit={issue}
      button={{ label: t('invoices.credit.issue'), asks }}
      error={saving.error && errorCode(saving.failure) === 'bad_total' ? t('invoices.credit.nothing') : undefined}
    >
      <Segmented
        label={t('invoices.credit.extent')}
        value={kind}
        options={KINDS.map((value) => ({ value, label: t(`invoices.credit.${value}`) }))}
        onChange={(kind) => change({ kind })}
      />
      {kind === 'goods' &&
        invoice.lines.map(({ name, unit }, place) => (
          <TextField
            key={place}
            label={name}
            inputMode="decimal"
            autoComplete="off"
            placeholder={t('invoices.credit.upTo', {
              most: `${formatQuantity(left.lines[place]?.quantityMilli ?? 0)} ${unit}`.trim(),
            })}
            error={saving.errorOf(quantityFields[place] ?? '')}
            value={returned[place]}
            onChange={(text) => change({ returned: returned.with(place, text) })}
          />
        ))}
      {kind === 'amount' && (
        <AmountField
          label={t('words.amount')}
          hint={t('invoices.credit.upTo', { most: formatRupees(left.payablePaise) })}
          error={saving.errorOf('amountPaise')}
          value={amount}
          onChange={(amount) => change({ amount })}
        />
      )}
      <TextField
        label={t('words.reason')}
        autoComplete="off"
        error={saving.errorOf('reason')}
        value={reason}
        onChange={(reason) => change({ reason })}
      />
      {isPurchase(invoice) && (
        <TextField
          label={t('purchases.creditNumber')}
          autoComplete="off"
          error={saving.errorOf('number')}
          value={number}
          onChange={(number) => change({ number })}
        />
      )}
      {figures && <TotalRows rows={totalRows(t, figures)} />}
      {refundablePaise > 0 && (
        <Checkbox
          label={t('invoices.credit.refund')}
          checked={refunds}
          disabled={mustRefund}
          onChange={(wantsRefund) => change({ wantsRefund })}
        />
      )}
      {refunds && (
        <RefundFields
          label={t('invoices.refund.amount')}
          {...{ overpaidPaise, refundablePaise }}
          value={refundDraft}
          error={saving.errorOf('refundPaise')}
          onChange={(refundDraft) => change({ refundDraft })}
        />
      )}
      {invoice.customerId !== '' && notePaise - needlessDiscountPaise > refund.amountPaise && (
        <p className="muted small">
          {t('invoices.credit.toAccount', {
            amount: formatRupees(notePaise - needlessDiscountPaise - refund.amountPaise),
          })}
        </p>
      )}
      {figures && needlessDiscountPaise > 0 && (
        <p className="muted small">{t('invoices.refund.discount', { amount: formatRupees(needlessDiscountPaise) })}</p>
      )}
      {!isPurchase(invoice) && lacksBuyerForCredit(invoice) && (
        <Notice tone="warn">{t('invoices.credit.needsBuyer')}</Notice>
      )}
    </FormSheet>
  );
}

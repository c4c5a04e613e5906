import { useState } from 'react';
import { closedCash } from '../../data/entries/closed-cash';
import { commitDraft } from '../../data/commands';
import { useSheetDraft } from '../../data/drafts/use-sheet-draft';
import { useMay, useWillAsk } from '../../data/held/use-may';
import { cancelInvoice } from '../../data/invoices/correct-invoices';
import type { InvoiceView } from '../../data/invoices/use-invoices';
import { useProfile } from '../../data/profile/use-profile';
import { useBillWords } from '../../i18n/bill-words';
import { errorText } from '../../i18n/error-text';
import { cleanInvoiceReason } from '../../ledger/invoices/credit-note';
import { isCreditNote } from '../../ledger/invoices/invoice';
import { enteredWith, heldIfCancelled } from '../../ledger/invoices/correction';
import { checkRefund } from '../../ledger/invoices/settlement';
import { formatRupees } from '../../ledger/money/money';
import { codeFor, facing, isInReturn, kindOfBill } from '../../ledger/purchases/purchase';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { Checkbox, TextField } from '../../ui/controls/field';
import { Notice } from '../../ui/display/notice';
import { Segmented } from '../../ui/controls/segmented';
import { FormSheet } from '../../ui/overlays/form-sheet';
import { orHeld } from '../../ui/overlays/or-toast';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import { useToday } from '../../ui/use-today';
import { blankRefund, refundIn } from './refund-draft';
import { RefundFields } from './refund-fields';

const FATES = ['keep', 'refund', 'move'] as const;

interface Props {
  view: InvoiceView;
  /** Opens the copy that the money moves to. */
  onCorrect: (reason: string) => Promise<void>;
  onClose: () => void;
}

export function CancelSheet({ view: { invoice, creditedPaise, settlement }, onCorrect, onClose }: Props) {
  const t = useBillWords(kindOfBill(invoice));
  const may = useMay();
  const asks = useWillAsk(kindOfBill(invoice), 'cancel', invoice);
  const today = useToday();
  // Only the reason is kept. What becomes of the money is chosen afresh each time.
  const { typed: kept, change, sheet, key } = useSheetDraft<{ reason: string }>(`cancel-${invoice.id}`, onClose);
  const { reason = '' } = kept;
  // A helper cannot correct their own bill. They cancel its payment with it, and their copy is paid afresh.
  const isOwnAsHelper = useProfile()?.name === invoice.createdBy && !may.manage;
  const [neverPaid, setNeverPaid] = useState(isOwnAsHelper);
  const [chosen, setChosen] = useState<(typeof FATES)[number]>('keep');
  const [typed, setTyped] = useState(() => blankRefund(settlement, invoice.paidMode));
  const saving = useAttempt(undefined, ['reason', 'refundPaise']);
  const isNote = isCreditNote(invoice);
  const title = t(isNote ? 'invoices.cancel.note' : 'invoices.cancel.title');
  const entered = enteredWith(invoice, settlement);
  const heldPaise = heldIfCancelled(invoice, settlement, neverPaid);
  // A refund would be applied while the cancellation waited for the owner.
  const fate = heldPaise > 0 && may.manage ? chosen : 'keep';
  const kind = isNote ? 'ofNote' : 'ofBill';
  const fates = FATES.filter((value) => value !== 'move' || !isNote);

  async function cancel() {
    if (fate === 'move') return await onCorrect(reason);
    cleanInvoiceReason(reason);
    const refund = refundIn(fate === 'refund' ? typed : { ...typed, amount: '' }, heldPaise);
    checkRefund(refund.amountPaise, heldPaise);
    const struck = neverPaid && entered;
    const back = { ...refund, date: today, type: isNote ? 'income' : 'expense' } as const;
    if (!(await confirmSave({ cash: await closedCash(struck ? [struck] : [], [facing(invoice, back)]) }))) return;
    await orHeld(commitDraft(key, cancelInvoice, invoice.id, reason, { neverPaid, refund }));
    onClose();
  }

  if (creditedPaise > 0) {
    return (
      <Sheet title={title} onClose={onClose}>
        <Notice tone="warn">{errorText(codeFor(invoice, 'invoice_credited'))}</Notice>
      </Sheet>
    );
  }
  return (
    <FormSheet
      title={title}
      onClose={sheet.onClose}
      attempt={saving}
      onSubmit={cancel}
      button={fate === 'move' ? { label: t('invoices.cancel.openCopy') } : { label: title, variant: 'danger', asks }}
    >
      <p>{t('invoices.cancel.text', { number: invoice.number })}</p>
      {isInReturn(invoice) && !isNote && <p className="muted small">{t('invoices.cancel.filed')}</p>}
      <TextField
        data-autofocus={heldPaise === 0 || undefined}
        autoComplete="off"
        label={t('words.reason')}
        error={saving.errorOf('reason')}
        value={reason}
        onChange={(reason) => change({ reason })}
      />
      {heldPaise > 0 && (
        <>
          <Notice tone="warn">{t(`invoices.cancel.${kind}.paid`, { amount: formatRupees(heldPaise) })}</Notice>
          {may.manage && (
            <Segmented
              label={t('invoices.cancel.money')}
              value={fate}
              options={fates.map((value) => ({
                value,
                label: t(value === 'move' ? 'invoices.cancel.move' : `invoices.cancel.${kind}.${value}`),
              }))}
              onChange={setChosen}
            />
          )}
          {fate === 'refund' && (
            <RefundFields
              label={t(isNote ? 'invoices.cancel.ofNote.amount' : 'invoices.refund.amount')}
              value={typed}
              overpaidPaise={heldPaise}
              refundablePaise={heldPaise}
              error={saving.errorOf('refundPaise')}
              onChange={setTyped}
            />
          )}
          {fate === 'keep' && (
            <p className="muted small">
              {t(`invoices.cancel.${kind}.${invoice.customerId ? 'kept' : 'keptOfWalkIn'}`)}
            </p>
          )}
          {fate === 'move' && <p className="muted small">{t('invoices.cancel.moved')}</p>}
        </>
      )}
      {entered && fate !== 'move' && (
        <Checkbox
          label={t(`invoices.cancel.${kind}.never`, { amount: formatRupees(entered.amountPaise) })}
          checked={neverPaid}
          onChange={setNeverPaid}
        />
      )}
      {entered && !may.manage && <p className="muted small">{t('held.cancelWithMoney')}</p>}
      {settlement.discountPaise > 0 && fate !== 'move' && (
        <p className="muted small">
          {t('invoices.refund.discount', { amount: formatRupees(settlement.discountPaise) })}
        </p>
      )}
    </FormSheet>
  );
}

import { BadgePercent } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useSheetDraft } from '../../data/drafts/use-sheet-draft';
import { closedCash } from '../../data/entries/closed-cash';
import { settleUp, undoSettlement } from '../../data/collect/collecting';
import { commit, commitDraft } from '../../data/commands';
import { newId } from '../../data/store/ids';
import type { CustomerView } from '../../data/customers/use-customers';
import { balanceText, entryText } from '../../i18n/money-words';
import { BahiError } from '../../ledger/bahi-error';
import { owedPaise } from '../../ledger/entries/balance';
import { localDate } from '../../ledger/dates';
import type { PaidMode } from '../../ledger/invoices/invoice';
import { formatRupees, groupedRupees, parseOptionalRupees } from '../../ledger/money/money';
import { dotted } from '../../ledger/text';
import { AmountField } from '../../ui/controls/amount-field';
import { Chip } from '../../ui/controls/chip';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { BalanceFigure } from '../../ui/display/figure';
import { ModeSwitch } from '../../ui/controls/mode-switch';
import { SaveError } from '../../ui/controls/save-error';
import { SubmitButton } from '../../ui/overlays/form-sheet';
import { toastWithUndo } from '../../ui/overlays/or-toast';
import { Sheet } from '../../ui/overlays/sheet';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';
import styles from './collect.module.css';

type Typed = { paid: string; discount: string; mode: PaidMode };

export function SettleUp({ customer, onClose }: { customer: CustomerView; onClose: () => void }) {
  const { t } = useTranslation();
  const due = owedPaise(customer);
  const isSupplier = customer.kind === 'supplier';
  // A sync must not change the offered payment under the owner's finger.
  const [opened] = useState(() => ({ due, ids: { payment: newId(), discount: newId() } }));
  const { typed, ...draft } = useSheetDraft<Typed>(`settle-${customer.id}`, onClose);
  const { discount = '', mode = 'cash' } = typed;
  const saving = useAttempt(t('entries.addFailed'), ['paid', 'discount']);

  const discountPaise = parseOptionalRupees(discount);
  // Until it is typed in, the payment is whatever the discount leaves.
  const paid = typed.paid ?? groupedRupees(Math.max(0, opened.due - (discountPaise ?? 0)));
  const paidPaise = parseOptionalRupees(paid);
  const left = paidPaise === null || discountPaise === null ? null : due - paidPaise - discountPaise;

  function change(fields: Partial<Typed>) {
    saving.forget();
    draft.change(fields);
  }

  async function save() {
    if (paidPaise === null) throw new BahiError('bad_amount', { field: 'paid' });
    if (discountPaise === null) throw new BahiError('bad_amount', { field: 'discount' });
    const payment = {
      date: localDate(),
      type: isSupplier ? 'expense' : 'income',
      mode,
      amountPaise: paidPaise,
    } as const;
    if (!(await confirmSave({ cash: await closedCash([], [payment]) }))) return;
    const settlement = { ids: opened.ids, customerId: customer.id, mode, paidPaise, discountPaise };
    const entries = await commitDraft(draft.key, settleUp, settlement);
    onClose();
    async function undo() {
      if (!(await confirmSave({ cash: await closedCash(entries, []) }))) return;
      await commit(undoSettlement, entries, t('entries.undoReason'));
      showToast({ text: t('entries.undone') });
    }
    const saved = dotted(entries.map((entry) => entryText(entry, customer.kind)));
    toastWithUndo(`${t('entries.saved')} ${saved}`, undo);
  }

  const footer = <SubmitButton variant={isSupplier ? 'given' : 'received'} />;
  return (
    <Sheet title={t('settle.title')} {...draft.sheet} onSubmit={() => saving.run(save)} footer={footer}>
      <BalanceFigure of={customer} size="lg" />
      <SaveError error={saving.failure}>{saving.error}</SaveError>
      <div className={styles.pair}>
        <AmountField
          label={t('settle.paid')}
          error={saving.errorOf('paid')}
          value={paid}
          onChange={(paid) => change({ paid })}
        />
        <AmountField
          label={t('categories.Discount')}
          placeholder={t('words.optional')}
          error={saving.errorOf('discount')}
          value={discount}
          onChange={(discount) => change({ discount })}
        />
      </div>
      <ModeSwitch value={mode} onChange={(mode) => change({ mode })} />
      {left !== null && (
        <div className={styles.ends}>
          <p role="status">
            {t('settle.after')} <b>{balanceText('running', isSupplier ? -left : left, customer.kind)}</b>
          </p>
          {left > 0 && (
            <Chip
              icon={BadgePercent}
              onClick={() => change({ paid, discount: groupedRupees((discountPaise ?? 0) + left) })}
            >
              {t(isSupplier ? 'settle.letOff' : 'settle.letGo', { amount: formatRupees(left) })}
            </Chip>
          )}
        </div>
      )}
    </Sheet>
  );
}

import type { TFunction } from 'i18next';
import type { ReactNode } from 'react';
import { useBillWords } from '../../i18n/bill-words';
import { taxHeads } from '../../i18n/invoice-words';
import type { Money } from '../../ledger/invoices/invoice';
import { formatRupees } from '../../ledger/money/money';
import { sumOf } from '../../ledger/gst/tax';
import { dotted } from '../../ledger/text';
import { Figure } from '../../ui/display/figure';
import styles from './editor.module.css';
import { kindOfDraft, type InvoiceForm } from './invoice-draft';

type Today = Record<'more' | 'refund', Money>;

/** What a correction has the owner take or hand over, if anything. */
function moneyToday(t: TFunction, { more, refund }: Today): string {
  if (refund.amountPaise > 0) return t('invoices.correct.giveBack', { amount: formatRupees(refund.amountPaise) });
  return more.amountPaise > 0 ? t('invoices.correct.take', { amount: formatRupees(more.amountPaise) }) : '';
}

interface Props {
  form: InvoiceForm;
  correction?: Today;
  /** Whether there is room for the tax beside the total. */
  roomy: boolean;
  notices: ReactNode;
  children: ReactNode;
}

/** The figures that stay in view while the lines scroll, and the button. */
export function EditorFooter({ form: { bill, payment, draft }, correction, roomy, notices, children }: Props) {
  const t = useBillWords(kindOfDraft(draft));
  const { totals } = bill;
  const heads = taxHeads(bill);
  const settled = correction
    ? moneyToday(t, correction)
    : t(payment === 'full' ? `words.modes.${draft.paidMode}` : `invoices.editor.pay.${payment}`);
  return (
    <div className={styles.footer}>
      {notices}
      {roomy && heads.length > 0 && (
        <div className={styles.tax}>
          <Figure label={t('invoices.paper.taxable')} paise={totals.taxablePaise} />
          <Figure
            label={heads.map(({ name }) => name).join(' + ')}
            paise={sumOf(heads, ({ amount }) => totals[amount])}
          />
        </div>
      )}
      <Figure
        size={roomy ? 'lg' : 'md'}
        label={dotted([t('invoices.paper.total'), settled])}
        paise={totals.payablePaise}
      />
      {children}
    </div>
  );
}

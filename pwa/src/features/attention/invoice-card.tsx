import { useState } from 'react';
import { discardAttention, giveUpCorrection } from '../../data/attention/answers';
import { retryAttention, type AttentionItem } from '../../data/attention/use-attention';
import { commit } from '../../data/commands';
import { useInvoice } from '../../data/invoices/use-invoices';
import { pathOfBill, useBillWords } from '../../i18n/bill-words';
import { formatInstant } from '../../i18n/dates';
import { errorText } from '../../i18n/error-text';
import type { Invoice, InvoiceFields } from '../../ledger/invoices/invoice';
import { formatRupees } from '../../ledger/money/money';
import { kindOfBill, partyOf, type BillKind } from '../../ledger/purchases/purchase';
import { dotted } from '../../ledger/text';
import { Button, ButtonLink } from '../../ui/controls/button';
import { Notice } from '../../ui/display/notice';
import { orToast } from '../../ui/overlays/or-toast';
import { Question } from '../../ui/overlays/question';
import styles from './attention.module.css';

function Summary({ invoice }: { invoice: InvoiceFields | undefined }) {
  const t = useBillWords(kindOfBill(invoice ?? {}));
  const details = [
    (invoice && partyOf(invoice).name) || t('invoices.walkIn'),
    invoice?.lines.map(({ name }) => name).join(', '),
  ];
  return (
    <p>
      <b>{formatRupees(invoice?.totals.payablePaise ?? 0)}</b> · {dotted(details)}
    </p>
  );
}

/** What a bill printed cannot be fixed, so it is sent again as it is. A clash is fixed on the bill's own page. */
export function InvoiceCard({ item }: { item: AttentionItem }) {
  const kind = item.kind as BillKind;
  const t = useBillWords(kind);
  const [asking, setAsking] = useState(false);
  const held = useInvoice(item.code === 'id_clash' ? item.rowId : '');
  if (held?.corrects && held.invoice.createdAt !== item.at) return <RivalCard item={item} rival={held.invoice} />;
  const invoice = item.invoice ?? (item.current as Invoice | null);
  const title = item.action === 'cancel' ? t('invoices.cancel.title') : t('invoices.invoice');
  const summary = invoice && <Summary invoice={invoice} />;

  return (
    <article className="card stack">
      <div className={styles.heading}>
        <h3>
          {title} {invoice?.number}
        </h3>
        <span className="muted small">{formatInstant(item.at)}</span>
      </div>
      <Notice tone="warn">
        {errorText(item.code)} {item.source === 'later' && t('attention.stillTrying')}
      </Notice>
      {summary}
      {item.reason && <p className="muted">{item.reason}</p>}
      {item.source === 'clash' ? (
        <div className={styles.actions}>
          <Button onClick={() => orToast(() => commit(discardAttention, item.id))}>{t('invoices.leave')}</Button>
          <ButtonLink variant="primary" to={pathOfBill(kind, item.rowId)}>
            {t('invoices.open')}
          </ButtonLink>
        </div>
      ) : (
        <div className={styles.actions}>
          <Button onClick={() => setAsking(true)}>{t('attention.discard')}</Button>
          <Button variant="primary" onClick={() => orToast(() => retryAttention(item))}>
            {t('words.retry')}
          </Button>
        </div>
      )}
      {asking && (
        <Question
          title={t('attention.discardTitle')}
          yes={t('attention.discard')}
          danger
          onYes={() => commit(discardAttention, item.id)}
          onClose={() => setAsking(false)}
        >
          <p>{t('attention.discardText')}</p>
          {summary}
        </Question>
      )}
    </article>
  );
}

/** Two devices corrected one invoice. The book has `rival`, and whichever gives way stays in it as cancelled. */
function RivalCard({ item, rival }: { item: AttentionItem; rival: Invoice }) {
  const t = useBillWords(kindOfBill(rival));
  const { number } = rival;
  const own = item.invoice;
  return (
    <article className="card stack">
      <h3>
        {t('invoices.invoice')} {own?.number}
      </h3>
      <Summary invoice={own} />
      <Notice tone="warn">
        {t('invoices.correct.rival', { number, amount: formatRupees(rival.totals.payablePaise) })}
      </Notice>
      <div className={styles.actions}>
        <Button
          onClick={() => orToast(() => commit(giveUpCorrection, item, t('invoices.view.replacedBy', { number })))}
        >
          {t('invoices.correct.keepOther')}
        </Button>
        <Button variant="primary" onClick={() => orToast(() => retryAttention(item))}>
          {t('invoices.correct.useThis')}
        </Button>
      </div>
    </article>
  );
}

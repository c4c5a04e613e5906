import { Undo2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import type { InvoiceView } from '../../data/invoices/use-invoices';
import { pathOfBill, useBillWords } from '../../i18n/bill-words';
import { formatDate, formatInstant } from '../../i18n/dates';
import { lineAmount, lineDetails, paymentRows, stateName, taxHeads, totalRows } from '../../i18n/invoice-words';
import { cancellationOf, isCreditNote, titleOf } from '../../ledger/invoices/invoice';
import { formatRupees } from '../../ledger/money/money';
import { formatPhone } from '../../ledger/customers/phone';
import { isPurchase, kindOfBill, partyOf } from '../../ledger/purchases/purchase';
import { dotted } from '../../ledger/text';
import { classNames } from '../../ui/class-names';
import { Avatar } from '../../ui/display/avatar';
import { Figure } from '../../ui/display/figure';
import { ListRow, RowGroup } from '../../ui/lists/list-row';
import { useToday } from '../../ui/use-today';
import { dueText } from './due-text';
import styles from './invoices.module.css';
import { TotalRows } from './total-rows';

/** An invoice, a purchase, a credit note or a return, with what has become of it. Its children are what can be done to it. */
export function InvoiceFace({ view, children }: { view: InvoiceView; children: ReactNode }) {
  const kind = kindOfBill(view.invoice);
  const t = useBillWords(kind);
  const { invoice, status, notes, duePaise, waiting, corrects, correction } = view;
  const [buyer, { customerId }, isSale] = [partyOf(invoice), invoice, kind === 'invoice'];
  const title = t(
    isSale
      ? `invoices.titles.${titleOf(invoice)}`
      : isCreditNote(invoice)
        ? 'invoices.credit.title'
        : 'invoices.invoice',
  );
  const linkTo = (id: string, text: string) => (
    <Link className={styles.against} to={pathOfBill(kind, id)}>
      {text}
    </Link>
  );
  const cancellation = cancellationOf(invoice);
  const cancelledBy =
    cancellation &&
    t('invoices.view.cancelledBy', {
      name: cancellation.by,
      when: formatInstant(cancellation.at),
      reason: cancellation.why,
    });
  const name = buyer.name || t('invoices.walkIn');
  const isTaxed = taxHeads(invoice).length > 0;
  const particulars = [
    formatPhone(buyer.phone),
    buyer.address,
    buyer.gstin && `GSTIN ${buyer.gstin}`,
    isSale &&
      isTaxed &&
      invoice.placeOfSupply &&
      `${t('invoices.paper.placeOfSupply')}: ${stateName(t, invoice.placeOfSupply)}`,
    invoice.deliveryAddress && `${t('invoices.paper.deliverTo')}: ${invoice.deliveryAddress}`,
  ];
  const payments = paymentRows(t, { ...view, duePaise: status && duePaise });
  const due = dueText(invoice.dueDate, duePaise, useToday());

  return (
    <>
      <article className="stack">
        <div className={`card ${styles.summary}`}>
          <div className={classNames(styles.heading, invoice.cancelled && styles.void)}>
            <Figure size="lg" label={`${title} · ${formatDate(invoice.date)}`} paise={invoice.totals.payablePaise} />
            {status && (
              <p className={styles.standing}>
                <span className={classNames(styles.status, styles[status])}>{t(`invoices.status.${status}`)}</span>{' '}
                {duePaise > 0 && duePaise < invoice.totals.payablePaise && (
                  <b className="given">{t('invoices.list.left', { amount: formatRupees(duePaise) })}</b>
                )}
                {due && <span className="small">{due}</span>}
              </p>
            )}
          </div>
          <div className={styles.buyer}>
            <Avatar name={name} />
            <div>
              <h2>{customerId ? <Link to={`/customers/${customerId}`}>{name}</Link> : name}</h2>
              {particulars.filter(Boolean).map((text, place) => (
                <p key={place} className="muted small">
                  {text}
                </p>
              ))}
              {invoice.againstId &&
                linkTo(
                  invoice.againstId,
                  `${t('invoices.paper.against')} ${invoice.againstNumber || formatDate(invoice.againstDate)}`,
                )}
              {corrects &&
                linkTo(corrects.id, `${t('invoices.paper.replaces')} ${corrects.number || formatDate(corrects.date)}`)}
              {correction && linkTo(correction.id, t('invoices.view.replacedBy', { number: correction.number }))}
            </div>
          </div>
          {children && <div className={styles.actions}>{children}</div>}
        </div>
        <div className={`card stack ${styles.bill}`}>
          <div>
            <div aria-hidden className={styles.heads}>
              <span>{t('invoices.editor.items')}</span> <span>{t('words.amount')}</span>
            </div>
            <ol aria-label={t('invoices.editor.items')} className={styles.items}>
              {invoice.lines.map((line, place) => (
                <li key={place}>
                  <div>
                    <p>{line.name}</p>
                    <p className="muted small">
                      {dotted(lineDetails(t, line).map((detail) => detail.replaceAll(' ', '\u00a0')))}
                    </p>
                  </div>
                  <span className="amount">{formatRupees(lineAmount(line))}</span>
                </li>
              ))}
            </ol>
          </div>
          <TotalRows rows={[...totalRows(t, invoice), ...payments]} />
          {invoice.note && <p className={styles.note}>{invoice.note}</p>}
          {invoice.terms && <p className={`muted small ${styles.note}`}>{invoice.terms}</p>}
        </div>
        <div className={`muted small ${styles.trail}`}>
          {isTaxed && isPurchase(invoice) && invoice.buyer.gstin && (
            <p>{t(invoice.claimsTax ? 'purchases.claimed' : 'purchases.unclaimed')}</p>
          )}
          {isTaxed && invoice.pricesIncludeTax && <p>{t('invoices.editor.includeTax')}</p>}
          <p>
            {t('invoices.view.issuedBy', { name: invoice.createdBy, when: formatInstant(invoice.createdAt) })}
            {waiting && ` · ${t('entries.waiting')}`}
          </p>
          {cancelledBy && <p>{cancelledBy}</p>}
        </div>
      </article>
      {notes.length > 0 && (
        <RowGroup title={t('invoices.view.notes')}>
          {notes.map(({ id, number, date, cancelled, totals }) => (
            <ListRow
              key={id}
              icon={Undo2}
              title={number || t('invoices.credit.title')}
              detail={`${formatRupees(totals.payablePaise)} · ${cancelled ? t('invoices.status.cancelled') : formatDate(date)}`}
              to={pathOfBill(kind, id)}
            />
          ))}
        </RowGroup>
      )}
    </>
  );
}

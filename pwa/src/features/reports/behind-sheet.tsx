import { createContext, Fragment, use, useMemo, useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isDeliveredDay } from '../../data/entries/read-folded';
import type { EntryView } from '../../data/entries/use-entries';
import { useLedger } from '../../data/entries/use-ledger';
import { useDebtParts, useResolvedParts } from '../../data/reports/use-reports';
import { pathOfBill } from '../../i18n/bill-words';
import { formatDay } from '../../i18n/dates';
import { savedReportText } from '../../i18n/saved-report-text';
import { cellText, columnTitle, isMoney, rowTitle } from '../../i18n/report-words';
import type { Invoice } from '../../ledger/invoices/invoice';
import { kindOfBill, partyOf } from '../../ledger/purchases/purchase';
import type { CashTrail, Cell, Column, DebtTrail, Part, Table } from '../../ledger/reports/table';
import type { EntryFilter } from '../../ledger/search/index-filter';
import { compareText, dotted } from '../../ledger/text';
import { BookRow } from '../../ui/lists/book-row';
import { Figure } from '../../ui/display/figure';
import { LoadMore } from '../../ui/lists/load-more';
import { Loading } from '../../ui/lists/loading';
import { Sheet } from '../../ui/overlays/sheet';
import type { Place } from './report-table';
import styles from './reports.module.css';

/** How the app draws an entry that can be opened. */
export const DrawEntry = createContext<(entry: EntryView) => ReactNode>(() => null);

const FIRST_PARTS = 30;
const CASH: EntryFilter = { label: ({ mode }) => mode === 'cash' };

function CashEntries({ lastClose, from, to }: CashTrail) {
  const { t } = useTranslation();
  const drawEntry = use(DrawEntry);
  const page = useLedger({ from, to, filter: CASH });
  if (!page) return <Loading />;
  return (
    <>
      <p className="muted small">{t('reports.sinceClose', { close: savedReportText(lastClose) })}</p>
      <div className={styles.behind}>
        {page.entries.map((entry) => (
          <Fragment key={entry.id}>{!isDeliveredDay(entry) && drawEntry(entry)}</Fragment>
        ))}
      </div>
      {page.hasMore && <LoadMore shown={page.entries.length} onMore={page.loadMore} />}
    </>
  );
}

function InvoicePart({ invoice, column, value }: { invoice: Invoice; column: Column; value: number }) {
  const { t } = useTranslation();
  const isShare = ['taxable', 'cgst', 'sgst', 'igst', 'total'].includes(column);
  const label = invoice.cancelled ? t('invoices.status.cancelled') : columnTitle(isShare ? column : 'amount');
  const figure = <Figure size="row" label={label} paise={isShare ? value : invoice.totals.payablePaise} />;
  const quantity = column === 'quantity' && `${columnTitle(column)} ${cellText(column, { value })}`;
  return (
    <BookRow
      name={partyOf(invoice).name || t('invoices.walkIn')}
      figure={figure}
      to={pathOfBill(kindOfBill(invoice), invoice.id)}
    >
      <span>{dotted([invoice.number, formatDay(invoice.date), quantity])}</span>
    </BookRow>
  );
}

const typedAt = ({ source }: Part) => ('typedAt' in source ? source.typedAt : Date.parse(source.createdAt));
const newestFirst = (a: Part, b: Part) => compareText(b.source.date, a.source.date) || typedAt(b) - typedAt(a);

function Parts({ cell, column }: { cell: Cell | undefined; column: Column }) {
  const { t } = useTranslation();
  const drawEntry = use(DrawEntry);
  const [most, setMost] = useState(FIRST_PARTS);
  // One more than is shown tells whether there are more.
  const newest = useMemo(() => (cell?.parts?.(most + 1) ?? []).sort(newestFirst).slice(0, most + 1), [cell, most]);
  const parts = useResolvedParts(newest);
  if (!parts) return <Loading />;
  return (
    <>
      <div className={styles.behind}>
        {parts.slice(0, most).map(({ source, value }) =>
          'lines' in source ? (
            <InvoicePart key={source.id} invoice={source} column={column} value={value} />
          ) : (
            <Fragment key={source.id}>
              {drawEntry(source)}
              {isMoney(column) && Math.abs(value) !== source.amountPaise && (
                <p className={styles.share}>{t('reports.stillDue', { amount: cellText(column, { value }) })}</p>
              )}
            </Fragment>
          ),
        )}
      </div>
      {parts.length > most && <LoadMore shown={most} onMore={() => setMost(most * 2)} />}
    </>
  );
}

function Debts({ trail, column }: { trail: DebtTrail; column: Column }) {
  const parts = useDebtParts(trail);
  const cell = useMemo(() => parts && { value: 0, parts: () => [...parts] }, [parts]);
  return cell ? <Parts cell={cell} column={column} /> : <Loading />;
}

/** The entries or invoices that make up one figure. */
export function BehindSheet({ tables, place, onClose }: { tables: Table[]; place: Place; onClose: () => void }) {
  const { t } = useTranslation();
  const { column } = place;
  const table = tables.find(({ id }) => id === place.table);
  const row = place.isTotal ? undefined : table?.rows.find(({ key }) => key === place.key);
  const cell = (place.isTotal ? table?.total : row?.cells)?.[table?.columns.indexOf(column) ?? 0];
  // Kept, since the row goes when its last entry is deleted from here.
  const [title] = useState(table && row ? rowTitle(table, row) : t('reports.total'));
  return (
    <Sheet title={title} onClose={onClose}>
      <p className={styles.headline}>
        {columnTitle(column)} <b>{cellText(column, cell ?? { value: 0 })}</b>
      </p>
      {cell?.cashTrail && <CashEntries {...cell.cashTrail} />}
      {cell?.debts && <Debts trail={cell.debts} column={column} />}
      {!cell?.cashTrail && !cell?.debts && <Parts cell={cell} column={column} />}
    </Sheet>
  );
}

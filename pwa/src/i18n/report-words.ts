// The words and figures of a report's tables, the same on the screen and on paper.
import { isSaidByMeaning } from '../ledger/entries/categories';
import { isApart } from '../ledger/entries/figures';
import { isBounce } from '../ledger/entries/meaning';
import { isCreditNote } from '../ledger/invoices/invoice';
import { formatRupees, groupDigits } from '../ledger/money/money';
import { formatPercent, formatQuantity } from '../ledger/money/quantity';
import { NOT_MONEY, type Age, type Cell, type Column, type Table, type TableRow } from '../ledger/reports/table';
import type { Mode } from '../ledger/kinds/entry';
import { dotted } from '../ledger/text';
import { categoryName } from './category-name';
import { formatDate, formatMonth, formatShortDate } from './dates';
import { t } from './translate';

/** A report as it is downloaded. `details` say what it covers. */
export type ReportPaper = { shop: string; title: string; details: string[]; notes: string[]; tables: Table[] };

export const tableTitle = ({ id }: Table) => t(`reports.tables.${id}`);
export const rowsTitle = ({ by }: Table) => t(`reports.by.${by}`);
export const columnTitle = (column: Column) =>
  isApart(column) ? t(`money.apart.${column}`) : t(`reports.columns.${column}`);
export const isMoney = (column: Column) => !NOT_MONEY.some((other) => other === column);

export function rowTitle({ id, by }: Table, { key, source, name: given }: TableRow): string {
  const entry = source && 'customerName' in source ? source : undefined;
  switch (by) {
    case 'category':
      return categoryName(key);
    case 'customer':
      return given || entry?.customerName || t('reports.noCustomer');
    case 'mode':
      return t(`words.modes.${key as Mode}`);
    case 'day':
      return formatDate(key);
    case 'month':
      return formatMonth(key);
    case 'age':
      return columnTitle(key as Age);
    case 'cash':
      return t(`reports.cash.${key as 'opening'}`);
    case 'rate':
      return `GST ${formatPercent(Number(key))}`;
    case 'hsn':
      return key.startsWith(' ') ? t('reports.noHsn') : `HSN ${key.split(' ')[0]}`;
    case 'series':
      return `${t(source && 'againstId' in source && isCreditNote(source) ? 'invoices.credit.title' : 'invoices.invoice')} ${key}`;
    case 'entry': {
      if (!entry) return '';
      const day = id === 'custom' && formatShortDate(entry.date);
      const isPlain = entry.meaning !== 'refund' && !isBounce(entry) && !isApart(entry.meaning);
      const who = entry.customerName || (isSaidByMeaning(entry) ? '' : categoryName(entry.category));
      const mode = !isApart(entry.meaning) && t(`words.modes.${entry.mode}`);
      const name = !isPlain && t(`meanings.${entry.meaning}`);
      return dotted([day, who, name, mode, entry.note !== name && entry.note]);
    }
  }
}

export function cellText(column: Column, { value }: Pick<Cell, 'value'>): string {
  if (typeof value === 'string') return value;
  if (column === 'rate') return formatPercent(value);
  if (column === 'quantity') return formatQuantity(value);
  return isMoney(column) ? formatRupees(value) : groupDigits(String(value));
}

export type Line = TableRow & { title: string; isTotal: boolean };

/** The rows with their titles, and then the total. `limit` leaves out the later rows, but never the total. */
export function linesOf(table: Table, limit = Infinity): Line[] {
  const { rows, total } = table;
  const lines = rows.slice(0, limit).map((row) => ({ ...row, title: rowTitle(table, row), isTotal: false }));
  return total ? [...lines, { key: '', cells: total, title: t('reports.total'), isTotal: true }] : lines;
}

export function periodText({ from, to }: { from?: string; to?: string }): string {
  if (from && to) return from === to ? formatDate(from) : `${formatDate(from)} – ${formatDate(to)}`;
  if (from) return t('ledger.fromDate', { date: formatDate(from) });
  return to ? t('ledger.toDate', { date: formatDate(to) }) : t('reports.allDates');
}

import { guard, quote, rupeesOf } from '../../data/backup/cells';
import { cellText, columnTitle, isMoney, linesOf, rowsTitle, tableTitle } from '../../i18n/report-words';
import type { ReportPaper } from '../../i18n/report-words';
import type { Cell, Column, Table } from '../../ledger/reports/table';

/** Numbers are bare, so that a spreadsheet can add them. All text is guarded, so that it runs none. */
function csvCell(column: Column, { value }: Cell): string {
  if (typeof value === 'string') return guard(value);
  if (isMoney(column)) return (value < 0 ? '-' : '') + rupeesOf(Math.abs(value));
  return cellText(column, { value }).replaceAll(',', '');
}

function csvRows(table: Table): string[][] {
  const isByDate = table.by === 'day' || table.by === 'month';
  return [
    [],
    [guard(tableTitle(table))],
    [rowsTitle(table), ...table.columns.map(columnTitle)].map(guard),
    ...linesOf(table).map(({ key, title, cells, isTotal }) => [
      isByDate && !isTotal ? key : guard(title),
      ...table.columns.map((column, place) => csvCell(column, cells[place] ?? { value: '' })),
    ]),
  ];
}

/** The byte-order mark tells Excel that the text is UTF-8, without which it garbles Indian scripts. */
export function reportCsv({ shop, title, details, notes, tables }: ReportPaper): string {
  const alone = (text: string) => [guard(text)];
  const heading = alone([title, ...details].join(' · '));
  const rows = [alone(shop), heading, ...tables.flatMap(csvRows), [], ...notes.map(alone)];
  return `\ufeff${rows.map((row) => `${row.map(quote).join(',')}\r\n`).join('')}`;
}

import { guard, quote, rupeesOf } from '../../data/backup/cells';
import { cellText, columnTitle, isMoney, linesOf, rowsTitle, tableTitle } from '../../i18n/report-words';
import type { ReportPaper } from '../../i18n/report-words';
import type { Cell, Column, Table } from '../../ledger/reports/table';
import { dotted, withoutDirectionMarks } from '../../ledger/text';

const textCell = (text: string) => guard(withoutDirectionMarks(text));

/** Numbers are bare, so that a spreadsheet can add them. All text is guarded, so that it runs none. */
function csvCell(column: Column, { value }: Cell): string {
  if (typeof value === 'string') return textCell(value);
  if (isMoney(column)) return (value < 0 ? '-' : '') + rupeesOf(Math.abs(value));
  return cellText(column, { value }).replaceAll(',', '');
}

function csvRows(table: Table): string[][] {
  const isByDate = table.by === 'day' || table.by === 'month';
  return [
    [],
    [textCell(tableTitle(table))],
    [rowsTitle(table), ...table.columns.map(columnTitle)].map(textCell),
    ...linesOf(table).map(({ key, title, cells, isTotal }) => [
      isByDate && !isTotal ? key : textCell(title),
      ...table.columns.map((column, place) => csvCell(column, cells[place] ?? { value: '' })),
    ]),
  ];
}

/** The byte-order mark tells Excel that the text is UTF-8, without which it garbles Indian scripts. */
export function reportCsv({ shop, title, details, notes, tables }: ReportPaper): string {
  const alone = (text: string) => [textCell(text)];
  const heading = alone(dotted([title, ...details]));
  const rows = [alone(shop), heading, ...tables.flatMap(csvRows), [], ...notes.map(alone)];
  return `\ufeff${rows.map((row) => `${row.map(quote).join(',')}\r\n`).join('')}`;
}

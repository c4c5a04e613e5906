import { t } from '../../../i18n/translate';
import type { CSSProperties, ReactNode } from 'react';
import type { KhataLine } from '../../../data/entries/use-entries';
import { useMonthLines } from '../../../data/entries/use-month-lines';
import { formatMonth } from '../../../i18n/dates';
import { standingOf } from '../../../ledger/customers/customer-order';
import { localDate, monthOf } from '../../../ledger/dates';
import {
  byMonth,
  columnOf,
  COLUMNS,
  needsOwnName,
  totalsOf,
  wholeMonth,
  type MonthTotals,
} from '../../../ledger/entries/account-table';
import { sideOf } from '../../../ledger/entries/figures';
import type { CustomerKind } from '../../../ledger/kinds/customer';
import { formatRupees } from '../../../ledger/money/money';
import { dotted } from '../../../ledger/text';
import { classNames } from '../../../ui/class-names';
import { RequestTag } from '../../../ui/display/request-notice';
import styles from './account-table.module.css';
import {
  dayOf,
  FOLD_ICON,
  heightOf,
  marksOf,
  openButton,
  memoLine,
  tagsOf,
  unlistedOf,
  WAITING_ICON,
  type ViewProps,
} from './line';

const UNKNOWN = '…';

const headingsOf = (kind: CustomerKind) => [
  ...COLUMNS[kind].map((name) =>
    name === 'given' || name === 'received' ? t(`words.${name}`) : t(`meanings.${name}`),
  ),
  t('entries.table.balance'),
];

function cells(first: ReactNode, second: ReactNode, balance?: ReactNode, id?: string) {
  return (
    <div id={id} className={styles.figures}>
      <div role="cell">{first}</div>
      <div role="cell">{second}</div>
      <div role="cell" className={styles.balance}>
        {balance}
      </div>
    </div>
  );
}

/** A bare figure is the usual debt. Any other says what it is. */
function balanceOf({ deleted, dueAfterPaise }: KhataLine, kind: CustomerKind) {
  if (deleted) return null;
  if (dueAfterPaise === null) return UNKNOWN;
  const standing = standingOf(dueAfterPaise, kind);
  const isUsual = standing === (kind === 'supplier' ? 'toPay' : 'toCollect');
  const amount = formatRupees(Math.abs(dueAfterPaise));
  return isUsual ? (
    amount
  ) : (
    <>
      {amount} <small>{t(`words.${standing}`)}</small>
    </>
  );
}

const Row = memoLine(function Row(props) {
  const { entry, kind, asked, files, Photos } = props;
  const { meaning, note, deleted } = entry;
  const name = t(`meanings.${meaning}`);
  const isNamed = needsOwnName(meaning, kind);
  const tone = deleted ? styles.deleted : !isNamed && sideOf(meaning);
  const amount = (
    <span className={tone || undefined}>
      {isNamed && <span className="visually-hidden">{name} </span>}
      {formatRupees(entry.amountPaise)}
    </span>
  );
  const column = columnOf(meaning, kind);
  const marks = dotted(marksOf(props));
  const aside = dotted([entry.working, unlistedOf(entry)]);
  const id = `entry-${entry.id}`;
  return (
    <div role="row" className={classNames(styles.row, isNamed && styles.named)}>
      <div role="rowheader" className={styles.about}>
        <div id={id}>
          <p className={styles.title}>
            {entry.fold && FOLD_ICON}
            {isNamed && note !== name ? dotted([name, note]) : note || name}
          </p>{' '}
          <p>
            {dotted([dayOf(entry), ...tagsOf(props)])}
            {marks && ' · '}
            {entry.waiting && WAITING_ICON}
            {marks}
          </p>
          {asked && <RequestTag status={asked} />}
        </div>
        {openButton(props, `${id} ${id}-figures${aside && ` ${id}-aside`}`)}
        {files && <Photos files={files} most={1} />}
      </div>
      {cells(column === 0 && amount, column === 1 && amount, balanceOf(entry, kind), `${id}-figures`)}
      {aside && (
        <p
          id={`${id}-aside`}
          role="cell"
          className={classNames(styles.aside, Boolean(entry.working) && styles.working)}
        >
          {aside}
        </p>
      )}
    </div>
  );
});

function Totals({ month, totals, kind }: { month: string; totals: MonthTotals | null; kind: CustomerKind }) {
  const isCurrent = month === monthOf(localDate());
  const [first, second] = totals?.columns.map(formatRupees) ?? [UNKNOWN, UNKNOWN];
  return (
    <div className={styles.totals}>
      <div role="row">
        <div role="rowheader" className={styles.about}>
          {isCurrent ? t('ledger.periods.thisMonth') : t('entries.table.total', { month: formatMonth(month) })}
        </div>
        {cells(first, second)}
      </div>
      {totals?.others.map(({ meaning, paise }) => {
        const column = columnOf(meaning, kind);
        const amount = formatRupees(paise);
        return (
          <div key={meaning} role="row" className={classNames(styles.other, styles.named)}>
            <div role="rowheader" className={styles.about}>
              {t(`meanings.${meaning}`)}
            </div>
            {cells(column === 0 && amount, column === 1 && amount)}
          </div>
        );
      })}
    </div>
  );
}

/** In digits, of an amount that has paise or not. A comma or a point is about half as wide as a digit. */
function widthOf(amounts: number[]): number {
  const largest = amounts.reduce((most, paise) => Math.max(most, Math.abs(paise)), 0);
  const text = formatRupees(largest - (largest % 100) + Number(amounts.some((paise) => paise % 100 !== 0)));
  return Math.max(6.5, (text.length + text.replace(/[,.]/g, '').length) / 2 + 0.25);
}

/** Each column is as wide as its longest figure. That is worked out from the figures, so nothing is measured. */
function widthsOf(lines: KhataLine[], totals: (MonthTotals | null)[], kind: CustomerKind) {
  const columns: [number[], number[]] = [[], []];
  for (const { meaning, amountPaise } of lines) columns[columnOf(meaning, kind)].push(amountPaise);
  for (const month of totals) {
    month?.columns.forEach((paise, column) => columns[column]!.push(paise));
    month?.others.forEach(({ meaning, paise }) => columns[columnOf(meaning, kind)].push(paise));
  }
  const balances = lines.map(({ dueAfterPaise }) => dueAfterPaise ?? 0);
  return { '--first': widthOf(columns[0]), '--second': widthOf(columns[1]), '--balance': widthOf(balances) };
}

/** `entries` are what the `lines` were folded from. */
type Props = ViewProps & {
  entries: KhataLine[];
  customerId: string;
  kind: CustomerKind;
  hasMore: boolean;
  withDeleted: boolean;
};

/** An account as a page of the paper book, with each month's totals under it. */
export function AccountTable({ customerId, kind, entries, lines, hasMore, withDeleted, propsOf }: Props) {
  const months = byMonth(lines);
  // There is no running balance until a first sync has ended, and then a month may lack entries too.
  const isComplete = lines[0]?.dueAfterPaise !== null;
  const cutMonth = hasMore && isComplete ? months.at(-1)?.[0] : undefined;
  const ofCutMonth = useMonthLines(
    customerId,
    cutMonth ? { month: cutMonth, withDeleted, shown: entries.length } : null,
  );
  const entriesOf = new Map(byMonth(entries));
  const totals = months.map(([month]) => {
    const shown = entriesOf.get(month) ?? [];
    const all = month === cutMonth ? wholeMonth(shown, ofCutMonth) : shown;
    return isComplete && all ? totalsOf(all, kind) : null;
  });
  const headings = headingsOf(kind);
  const labels = Object.fromEntries(headings.map((heading, place) => [`--label-${place}`, JSON.stringify(heading)]));

  return (
    <div
      role="table"
      aria-label={t('entries.list')}
      className={styles.table}
      style={{ ...widthsOf(lines, totals, kind), ...labels } as CSSProperties}
    >
      <div role="row" className="visually-hidden">
        <span role="columnheader" aria-sort="descending">
          {t('words.date')}
        </span>
        {headings.map((heading) => (
          <span key={heading} role="columnheader">
            {heading}
          </span>
        ))}
      </div>
      {months.map(([month, shown], place) => (
        <div key={month} role="rowgroup" className={styles.month} style={heightOf(shown)}>
          <div role="row" className={styles.heading}>
            <div role="rowheader" aria-colspan={4} className={styles.about}>
              <h2>{formatMonth(month)}</h2>
            </div>
            <div aria-hidden className={styles.figures}>
              {headings.map((heading) => (
                <small key={heading}>{heading}</small>
              ))}
            </div>
          </div>
          <div className={styles.rows}>
            {shown.map((entry) => (
              <Row key={entry.id} {...propsOf(entry)} />
            ))}
          </div>
          <Totals month={month} totals={totals[place] ?? null} kind={kind} />
        </div>
      ))}
    </div>
  );
}

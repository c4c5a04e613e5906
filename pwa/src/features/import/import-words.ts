import { t } from 'i18next';
import type { Choice, ImportQuestion, Layout, Outcome, Place, Report } from '../../data/imports';
import { english } from '../../i18n/english';
import { balanceText } from '../../i18n/money-words';
import { formatRupees, groupDigits, toPaise } from '../../ledger/money/money';
import type { CustomerKind } from '../../ledger/kinds/customer';
import { dotted } from '../../ledger/text';

const words = english.importing;

export const ROLES = Object.keys(words.roles) as (keyof typeof words.roles)[];

const isKeyOf = <Texts extends object>(texts: Texts, key: string): key is keyof Texts & string =>
  Object.hasOwn(texts, key);

const rupeesText = (rupees: number) => formatRupees(Math.abs(toPaise(rupees)));

export function standingText(rupees: number, kind: CustomerKind = 'customer'): string {
  return balanceText('owner', toPaise(rupees), kind);
}

export function placeText({ sheet, row }: Place): string {
  return dotted([sheet, row && t('importing.row', { row })]);
}

/** A workbook stores 19.99 as 19.989999999999998. */
const withoutDust = (cell: string) =>
  cell.replace(/^-?\d+\.\d{9,}/, (number) => String(Number(Number(number).toFixed(6))));

const asRupees = (cell: string) => (/^\d{1,12}(\.\d\d?)?$/.test(cell) ? rupeesText(Number(cell)) : cell);

/** These ask whether a row is more than the entry that it looks like. */
const LIKENESSES = new Set([
  'lookalike',
  'renumbered',
  'sameSheet',
  'otherName',
  'swappedDate',
  'repeatedSheet',
  'sameBill',
  'otherAmount',
  'otherDate',
]);

/** These speak of their cell as money, where others quote it. */
const ABOUT_AN_AMOUNT = new Set([
  ...LIKENESSES,
  'status',
  'unpaidBlank',
  'blankName',
  'noName',
  'noType',
  'strayAmount',
  'totalOrEntry',
  'breakdown',
  'struckOut',
  'total',
  'running',
  'rowTotal',
  'beforeTax',
  'listedTwice',
]);

/** A question that only a newer server knows is shown in the server's own words. */
export function questionText({ kind, message, value, other, column, name, inFile, found }: ImportQuestion): string {
  if (!isKeyOf(words.questions, kind)) return message;
  return t(`importing.questions.${kind}`, {
    value: value && (ABOUT_AN_AMOUNT.has(kind) ? asRupees(withoutDust(value)) : withoutDust(value)),
    other,
    column,
    name: name ?? t('importing.kinds.cashBook'),
    inFile: standingText(inFile ?? 0),
    found: standingText(found ?? 0),
    sum: rupeesText(found ?? 0),
  });
}

export function choiceText({ kind }: ImportQuestion, { value, label }: Choice): string {
  let key = kind === 'listedTwice' && value === 'add' ? 'addUp' : value;
  if (kind === 'readBefore') key = value === 'add' ? 'another' : 'undoFirst';
  if (LIKENESSES.has(kind)) key = value === 'add' ? 'another' : 'alreadyHere';
  return label ?? (isKeyOf(words.choices, key) ? t(`importing.choices.${key}`) : value);
}

/** Up to this many namesakes have their balances shown one by one. */
const FEW_KHATAS = 3;

function sidesText(sums: Partial<Record<'given' | 'received' | 'toCollect' | 'toPay', number>>): string {
  return dotted(
    (['given', 'received', 'toCollect', 'toPay'] as const).flatMap((side) =>
      sums[side] ? t(`importing.outcome.${side}`, { amount: rupeesText(sums[side]) }) : [],
    ),
  );
}

function balancesText({ each = [], ...sums }: NonNullable<Outcome['leaves']>): string {
  const balances = sidesText(sums) || t('importing.outcome.settled');
  if (each.length === 0) return balances;
  if (each.length > FEW_KHATAS) return t('importing.outcome.inKhatas', { balances, khatas: each.length });
  return dotted(each.map((due) => balancesText({ toCollect: Math.max(due, 0), toPay: Math.max(-due, 0) })));
}

/** What an answer comes to in rupees. */
export function outcomeText({ adds, leaves, about }: Outcome): string {
  if (about === 0) return t('importing.outcome.notYet');
  if (about) return t('importing.outcome.about', { amount: rupeesText(about) });
  const entries = adds && (sidesText(adds) || t('importing.outcome.nothing'));
  return [entries, leaves && balancesText(leaves)].filter(Boolean).join('\n');
}

export function layoutText({ kind, name }: Layout): string {
  return name && isKeyOf(words.layouts, name) ? t(`importing.layouts.${name}`) : kind && t(`importing.kinds.${kind}`);
}

/** It is '' for a notice that only a newer server knows. */
export function noticeText(notice: Report['notices'][number]): string {
  if (!isKeyOf(words.notices, notice.kind)) return '';
  return t(`importing.notices.${notice.kind}`, { rows: groupDigits(String(notice.count)), place: placeText(notice) });
}

/** A list of contacts brings customers and no entries. */
export function broughtText(entries: number, customers: number): string {
  return entries === 0 && customers > 0
    ? t('importing.customers', { count: customers })
    : t('importing.entries', { count: entries });
}

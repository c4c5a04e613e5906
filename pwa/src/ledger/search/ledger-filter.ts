import { lastDayOf, monthBefore } from '../bills/months';
import { monthOf } from '../dates';
import type { EntryType, Mode } from '../kinds/entry';
import { parseTypedRupees } from '../money/money';
import type { EntryFilter, SearchTerms } from './index-filter';
import type { Label } from './month-index';
import { wordFinders } from './search';

/** An empty field lets everything through. */
export interface LedgerFilter {
  from: string;
  to: string;
  type: EntryType | '';
  category: string;
  mode: Mode | '';
  withDeleted: boolean;
}

export const WHOLE_LEDGER: LedgerFilter = { from: '', to: '', type: '', category: '', mode: '', withDeleted: false };

export const PERIODS = ['today', 'thisMonth', 'lastMonth', 'financialYear'] as const;

export function periodDates(period: (typeof PERIODS)[number], today: string): { from: string; to: string } {
  if (period === 'today') return { from: today, to: today };
  if (period === 'financialYear') {
    const year = Number(today.slice(0, 4)) - (today.slice(5) < '04-01' ? 1 : 0);
    return { from: `${year}-04-01`, to: `${year + 1}-03-31` };
  }
  const month = period === 'thisMonth' ? monthOf(today) : monthBefore(monthOf(today));
  return { from: `${month}-01`, to: lastDayOf(month) };
}

/**
 * The tests for all but the dates. Each word of the query is sought in the name, the note and the category as it is
 * shown, and a number as an exact amount too. Undefined when all would pass, so that each day's totals can be used.
 */
export function entryFilterOf(
  { type, category, mode }: Pick<LedgerFilter, 'type' | 'category' | 'mode'>,
  query: string,
  shown: (category: string) => string,
): EntryFilter | undefined {
  const seeking = query.trim() !== '';
  if (!type && !category && !mode && !seeking) return undefined;
  const label = (other: Label) =>
    (!type || other.type === type) && (!mode || other.mode === mode) && (!category || other.category === category);
  if (!seeking) return { label };
  return { label, terms: termsOf(query, shown) };
}

/** One bit of a number stands for each word. */
const MOST_WORDS = 29;

function termsOf(query: string, shown: (category: string) => string): SearchTerms {
  // An amount may have spaces in it, as Rs 1,250 has.
  const terms = parseTypedRupees(query) === null ? query.trim().split(/\s+/) : [query];
  const worded = terms.filter((term) => /[\p{L}\p{N}]/u.test(term));
  const words = (worded.length > 0 ? worded : [query])
    .flatMap((term) => wordFinders(term).map((finds) => ({ finds, paise: parseTypedRupees(term) })))
    .slice(0, MOST_WORDS);
  const bitsOf = (test: (word: (typeof words)[number]) => boolean) =>
    words.reduce((bits, word, index) => (test(word) ? bits | (1 << index) : bits), 0);
  const inText = (text: string) => bitsOf(({ finds }) => finds(text));
  const amounts = words.flatMap(({ paise }) => paise ?? []);
  return {
    all: bitsOf(() => true),
    name: inText,
    note: askedOnce(inText),
    category: askedOnce((category) => inText(shown(category))),
    amount: (amountPaise) => (amounts.includes(amountPaise) ? bitsOf(({ paise }) => paise === amountPaise) : 0),
  };
}

/** Notes and categories repeat from month to month. */
function askedOnce(test: (text: string) => number): (text: string) => number {
  const answers = new Map<string, number>();
  return (text) => answers.get(text) ?? answers.set(text, test(text)).get(text)!;
}

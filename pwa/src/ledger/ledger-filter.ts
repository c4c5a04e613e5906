import { addDays, monthOf } from './dates';
import { parseTypedRupees } from './money';
import type { Entry, EntryType, Mode } from './rows';
import { textFinder } from './search';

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

const firstOfMonth = (date: string) => `${monthOf(date)}-01`;
const lastOfMonth = (date: string) => addDays(firstOfMonth(addDays(firstOfMonth(date), 31)), -1);

export function periodDates(period: (typeof PERIODS)[number], today: string): { from: string; to: string } {
  if (period === 'today') return { from: today, to: today };
  if (period === 'financialYear') {
    const year = Number(today.slice(0, 4)) - (today.slice(5) < '04-01' ? 1 : 0);
    return { from: `${year}-04-01`, to: `${year + 1}-03-31` };
  }
  const day = period === 'thisMonth' ? today : addDays(firstOfMonth(today), -1);
  return { from: firstOfMonth(day), to: lastOfMonth(day) };
}

/**
 * The test for all but the dates, which the store narrows by itself. The query is sought in the name, the note and the
 * category as it is shown, and as an exact amount. Undefined when all would pass, so that stored totals can be used.
 */
export function entryMatcher(
  { type, category, mode }: LedgerFilter,
  query: string,
  shown: (category: string) => string,
) {
  const seeking = query.trim() !== '';
  if (!type && !category && !mode && !seeking) return undefined;
  const amountPaise = parseTypedRupees(query);
  const finds = textFinder(query);
  // Names and categories repeat from entry to entry.
  const answers = new Map<string, boolean>();
  const remember = (key: string, answer: () => boolean) => answers.get(key) ?? answers.set(key, answer()).get(key);

  return (entry: Entry & { customerName: string }): boolean => {
    if ((type && entry.type !== type) || (mode && entry.mode !== mode)) return false;
    if (category && entry.category !== category) return false;
    if (!seeking || entry.amountPaise === amountPaise) return true;
    const texts = [entry.customerName, entry.note];
    return Boolean(
      texts.some((text) => remember(text, () => finds(text))) ||
      remember(`\0${entry.category}`, () => finds(shown(entry.category))),
    );
  };
}

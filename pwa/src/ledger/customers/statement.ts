import { effectPaise } from '../entries/balance';
import { addFigure, listFigures, noFigures } from '../entries/figures';
import { isOpening, meaningOf, type Meaning } from '../entries/meaning';
import type { CustomerKind } from '../kinds/customer';
import type { Entry } from '../kinds/entry';
import { periodDates } from '../search/ledger-filter';

/** Both ends are included, and an empty one is open. */
export type Period = { from: string; to: string };

export type Statement = Period & {
  openingPaise: number;
  /** Oldest first, each with the balance that it leaves. */
  lines: { entry: Entry; meaning: Meaning; duePaise: number }[];
  /** The period's entries, added up by their meaning, an opening balance first. */
  totals: { meaning: Meaning; paise: number }[];
  closingPaise: number;
  /** No entry comes after the period, so the closing balance is what is due now. */
  isCurrent: boolean;
};

/** `oldestFirst` is all of one customer's entries that are not deleted. */
export function statementOf(oldestFirst: Entry[], kind: CustomerKind, { from, to }: Period): Statement {
  const sums = { openingPaise: 0, closingPaise: 0 };
  const upToEnd = oldestFirst.filter(({ date }) => to === '' || date <= to);
  const figures = noFigures();
  const lines = [];
  for (const entry of upToEnd) {
    sums.closingPaise += effectPaise(entry);
    if (entry.date < from) {
      sums.openingPaise = sums.closingPaise;
      continue;
    }
    const meaning = meaningOf(entry, kind);
    addFigure(figures, meaning, entry.amountPaise);
    lines.push({ entry, meaning, duePaise: sums.closingPaise });
  }
  const totals = listFigures(figures).sort((a, b) => Number(isOpening(b.meaning)) - Number(isOpening(a.meaning)));
  return { from, to, ...sums, totals, lines, isCurrent: upToEnd.length === oldestFirst.length };
}

export const USUAL_PERIODS = ['all', 'thisMonth', 'lastMonth', 'thisYear'] as const;
export type UsualPeriod = (typeof USUAL_PERIODS)[number];

/** The year is the financial one. A period that is still running ends today. */
export function usualPeriod(name: UsualPeriod, today: string): Period {
  if (name === 'all') return { from: '', to: '' };
  const { from, to } = periodDates(name === 'thisYear' ? 'financialYear' : name, today);
  return { from, to: to < today ? to : today };
}

import { monthOf } from '../../ledger/dates';
import { useBook } from '../store/open-book';
import type { Tables } from '../store/tables';
import { readKhata, type KhataLine } from './read-entries';

type Reach = { month: string; withDeleted: boolean; shown: number };

/** An account is read from its newest entry back, so this goes on until it has passed the month's first day. */
async function readMonthLines(tables: Tables, customerId: string, { month, withDeleted, shown }: Reach) {
  for (let beyond = 16; ; beyond *= 4) {
    const { entries, hasMore } = await readKhata(tables, customerId, { limit: shown + beyond, withDeleted });
    if (!hasMore || entries.at(-1)!.date < month) return entries.filter(({ date }) => monthOf(date) === month);
  }
}

/** Every line of one month of an account, newest first. `shown` lines are known not to reach past it. */
export function useMonthLines(customerId: string, reach: Reach | null): KhataLine[] | undefined {
  return useBook(
    async (book) => (reach ? await book.read((tables) => readMonthLines(tables, customerId, reach)) : undefined),
    `${customerId} ${reach?.month}`,
    [reach?.withDeleted],
  );
}

import { addDays } from '../../ledger/dates';
import { useProfile } from '../profile/use-profile';
import { useBook } from '../store/open-book';
import type { Tables } from '../store/tables';
import { readDay, readUnmarkedDays } from './read-day';

/** How far back a day that nobody marked is offered. Billing warns of any in its month. */
export const OFFERED_DAYS = 31;

export const useUsesDeliveries = () => Boolean(useProfile()?.usesDeliveries);

async function readDue(tables: Tables, today: string) {
  const day = await readDay(tables, today);
  const missed = await readUnmarkedDays(tables, addDays(today, -OFFERED_DAYS), addDays(today, -1));
  return { ...day, missed: missed.map(({ date }) => date) };
}

export type Due = Awaited<ReturnType<typeof readDue>>;

/** Today's list and the earlier days that wait. For a shop that does not use deliveries it is null, and reads nothing. */
export function useDue(today: string): Due | null | undefined {
  const isUsed = useUsesDeliveries();
  const due = useBook(isUsed ? (book) => book.read((tables) => readDue(tables, today)) : undefined, today);
  return isUsed ? due : null;
}

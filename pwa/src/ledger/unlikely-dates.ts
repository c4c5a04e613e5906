import { daysBetween } from './dates';

/** `happened` is the day of an entry or a bill, `due` a day to come, and `since` the start of a debt, however old. */
export type DateUse = 'happened' | 'due' | 'since';

/** Under a year, so that last year's number typed from habit is caught. */
const FAR_DAYS = 300;

/** What makes a typed date more likely a slip than meant, or null if nothing does. */
export function dateDoubt(date: string, use: DateUse, today: string) {
  const ahead = daysBetween(today, date);
  if (use === 'due') return ahead < 0 ? 'past' : ahead > FAR_DAYS ? 'farAhead' : null;
  if (ahead > 0) return 'future';
  return use === 'happened' && ahead < -FAR_DAYS ? 'longAgo' : null;
}

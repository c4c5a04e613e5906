import limits from '../../../sync/contract/limits.json';

export const DAY_MS = 86_400_000;

/** The calendar date in the device's own zone. `toISOString` would give yesterday until 05:30 in India. */
export function localDate(when: Date = new Date()): string {
  return new Date(when.getTime() - when.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

export function isDate(text: string): boolean {
  if (!/^\d{4}-\d{2}-\d{2}$/.test(text)) return false;
  const year = Number(text.slice(0, 4));
  if (year < limits.firstYear || year > limits.lastYear) return false;
  // JavaScript reads 30 February as 2 March, so a real date is one that comes back unchanged.
  return !Number.isNaN(Date.parse(text)) && addDays(text, 0) === text;
}

export function addDays(date: string, days: number): string {
  return new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
}

export function monthOf(date: string): string {
  return date.slice(0, 7);
}

export function daysBetween(earlier: string, later: string): number {
  return Math.round((Date.parse(later) - Date.parse(earlier)) / DAY_MS);
}

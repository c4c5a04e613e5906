import { localDate } from './dates';
import { isOpening } from './meaning';
import type { Brief } from './sieve';

/** An opening balance dated the day that it was typed is older than that, and nobody has said by how much. */
export function isAgeUnknown({ meaning, date, typedAt }: Pick<Brief, 'meaning' | 'date' | 'typedAt'>): boolean {
  return isOpening(meaning) && date >= localDate(new Date(typedAt));
}

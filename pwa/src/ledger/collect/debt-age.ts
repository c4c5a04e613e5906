import { localDate } from '../dates';
import { isOpening } from '../entries/meaning';
import type { EntrySummary } from '../search/index-filter';

/** An opening balance dated the day that it was typed is older than that, and nobody has said by how much. */
export function isAgeUnknown({ meaning, date, typedAt }: Pick<EntrySummary, 'meaning' | 'date' | 'typedAt'>): boolean {
  return isOpening(meaning) && date >= localDate(new Date(typedAt));
}

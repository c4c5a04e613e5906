// A set of months as hex text, one bit for each month since 1990: ten years of a customer take some thirty characters.
import limits from '../../../../../sync/contract/limits.json';

const DIGITS = '0123456789abcdef';

/** Of any text that starts with a month. It builds no text, since a first sync asks for every entry. */
export function monthNumber(date: string): number {
  const digit = (index: number) => date.charCodeAt(index) - 48;
  const year = digit(0) * 1000 + digit(1) * 100 + digit(2) * 10 + digit(3);
  return (year - limits.firstYear) * 12 + digit(5) * 10 + digit(6) - 1;
}

export function addMonth(set: string, date: string): string {
  const bit = monthNumber(date);
  const index = bit >> 2;
  const held = index < set.length ? DIGITS.indexOf(set.charAt(index)) : 0;
  const digit = held | (1 << (bit & 3));
  return digit === held ? set : set.slice(0, index).padEnd(index, '0') + digit.toString(16) + set.slice(index + 1);
}

/** Newest first. */
export function listMonths(set: string): string[] {
  const months = [];
  for (let bit = set.length * 4 - 1; bit >= 0; bit--) {
    if (parseInt(set.charAt(bit >> 2), 16) & (1 << (bit & 3))) {
      months.push(`${limits.firstYear + Math.floor(bit / 12)}-${String((bit % 12) + 1).padStart(2, '0')}`);
    }
  }
  return months;
}

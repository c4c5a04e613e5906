// A set of months as hex text, one bit for each month since 1990: ten years of a customer take some thirty characters.
import limits from '../../../../sync/contract/limits.json';

export function addMonth(set: string, month: string): string {
  const bit = (Number(month.slice(0, 4)) - limits.firstYear) * 12 + Number(month.slice(5)) - 1;
  const place = bit >> 2;
  const digit = parseInt(set.charAt(place) || '0', 16) | (1 << (bit & 3));
  return set.slice(0, place).padEnd(place, '0') + digit.toString(16) + set.slice(place + 1);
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

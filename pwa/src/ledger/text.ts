// Unicode white space, and the invisible marks that pasted text carries. The joiners stay: they shape letters.
const BLANK = /[\s\u0085\u200b\u200e\u200f]/;

export function trim(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && BLANK.test(text.charAt(start))) start++;
  while (end > start && BLANK.test(text.charAt(end - 1))) end--;
  return text.slice(start, end);
}

export function countCodePoints(text: string): number {
  return [...text].length;
}

/** PostgreSQL refuses NUL, and half of a surrogate pair has no UTF-8 form. */
export function isStorable(text: string): boolean {
  return !text.includes('\0') && !/\p{Surrogate}/u.test(text);
}

/** Orders by code unit, as IndexedDB orders its keys. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}

const BARE_CONSONANTS: Record<string, string> = { ൺ: 'ണ്', ൻ: 'ന്', ർ: 'ര്', ൽ: 'ല്', ൾ: 'ള്', ൿ: 'ക്', ৎ: 'ত্' };

/** Malayalam's chillus and Bengali's ৎ are also typed as a consonant, a virama and a joiner. This gives the first two. */
export function spellOutChillus(text: string): string {
  return text.replace(/ൻ\u0d4d|[ൺ-ൿৎ]/g, (letter) => BARE_CONSONANTS[letter[0]!]!);
}

/** The same for texts that differ only in case, spacing or how their letters are encoded. */
export function foldText(text: string): string {
  return spellOutChillus(text)
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s\p{Cf}]/gu, '');
}

const RIGHT_TO_LEFT = /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]/;

/** Figures that follow an Urdu name run on in its direction, so that 100 − 30 reads 30 − 100. An unseen mark stops that. */
export const endRightToLeft = (text: string) => (RIGHT_TO_LEFT.test(text) ? `${text}\u200e` : text);

/** For a file or an SMS, where the unseen mark would be a stray character. */
export const withoutDirectionMarks = (text: string) => text.replaceAll('\u200e', '');

/** A line of details, without those that are empty. */
export function dotted(parts: readonly (string | false | 0 | null | undefined)[]): string {
  return parts.flatMap((part) => (part ? endRightToLeft(part) : [])).join(' · ');
}

// How a value is written so that a spreadsheet neither runs nor changes it. The server's writer has the same rules.

// oxlint-disable-next-line no-control-regex -- these are what a spreadsheet or a CSV reader would drop
const FRAGILE = /[\0-\t\v-\x1f\x7f-\x9f\u2028\u2029\ufeff\ufffe\uffff]|\\(?=u)/g;
const FORMULA_OR_TRUTH = /^(?:[=+\-@'#＝＋－＠]|(?:true|false)$)/i;
const WORD_IN_A_NUMBER = /^(?:(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*|[ap]m?|rs|[et])$/i;

/** Dates, times and amounts count as numbers. */
function looksLikeNumber(text: string): boolean {
  return /\p{N}/u.test(text) && (text.match(/\p{L}+/gu) ?? []).every((word) => WORD_IN_A_NUMBER.test(word));
}

export function guard(text: string): string {
  const whole = text.replace(FRAGILE, (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`);
  return FORMULA_OR_TRUTH.test(whole) || looksLikeNumber(whole) ? `'${whole}` : whole;
}

/** A semicolon is quoted too, since LibreOffice splits there unless told otherwise. */
export function quote(cell: string): string {
  return /[",;\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
}

/** Totals can pass the largest exact number, hence the bigint. */
export function rupeesOf(paise: number | bigint): string {
  return String(paise).padStart(3, '0').replace(/..$/, '.$&');
}

import limits from '../../../../sync/contract/limits.json';
import { latinDigits } from '../digits';
import { bareNumber, groupDigits, hasStrayComma, parseTypedRupees, plainRupees } from './money';

/** In the order they are laid out, four to a row. */
export const KEYS = ['7', '8', '9', '⌫', '4', '5', '6', '×', '1', '2', '3', '−', '.', '0', '=', '+'] as const;
/** Only a real keyboard has the comma. It is kept as typed, since dropping it would make 12,50 into 1,250. */
export type Key = (typeof KEYS)[number] | ',';

const OPERATOR = /[+−×]/;
const TRAILING_OPERATOR = /[+−×]$/;
const MAX_LENGTH = 200;
const MAX_WHOLE_DIGITS = 11;
// Three, because a weight is typed in grams: 0.125 × 480.
const MAX_DECIMALS = 3;

const KEYBOARD: Record<string, Key> = { Backspace: '⌫', '*': '×', x: '×', X: '×', '-': '−', ',': ',' };

/** The keypad's key for a key of a real keyboard. */
export function keyFor(keyboardKey: string): Key | undefined {
  return KEYBOARD[keyboardKey] ?? KEYS.find((key) => key === latinDigits(keyboardKey));
}

/** The sum after one more key. A key that makes no sense where it falls changes nothing. */
export function press(sum: string, key: Key): string {
  if (key === '⌫') return sum.slice(0, -1);
  if (key === '=') {
    const paise = amountOf(sum);
    return paise === null ? sum : plainRupees(paise);
  }
  if (sum.length >= MAX_LENGTH) return sum;
  if (OPERATOR.test(key)) return sum === '' ? sum : sum.replace(TRAILING_OPERATOR, '') + key;

  const number = sum.split(OPERATOR).at(-1) ?? '';
  // Nothing is left out after a stray comma, so that what is refused is what was typed.
  if (key === ',' || hasStrayComma(number)) return sum + key;
  const decimals = number.split('.')[1];
  if (key === '.') return decimals === undefined ? sum + (number === '' ? '0.' : '.') : sum;
  if (number === '0') return sum.slice(0, -1) + key;
  const full =
    decimals === undefined ? number.replaceAll(',', '').length >= MAX_WHOLE_DIGITS : decimals.length >= MAX_DECIMALS;
  return full ? sum : sum + key;
}

/** The sum with pasted text in place of its last number, or null if the text is no amount. */
export function paste(sum: string, text: string): string | null {
  const paise = parseTypedRupees(text);
  if (paise === null && !hasStrayComma(text)) return null;
  return sum.replace(/[\d.,]*$/, paise === null ? bareNumber(text) : plainRupees(paise));
}

export const sumHasStrayComma = (sum: string) => sum.split(OPERATOR).some(hasStrayComma);

/** An exact decimal: `units` over `scale`, a power of ten. */
interface Exact {
  units: bigint;
  scale: bigint;
}

function exact(number: string): Exact {
  const [whole = '', decimals = ''] = number.replace('−', '-').split('.');
  return { units: BigInt(whole + decimals), scale: 10n ** BigInt(decimals.length) };
}

const times = (a: Exact, b: Exact): Exact => ({ units: a.units * b.units, scale: a.scale * b.scale });
const plus = (a: Exact, b: Exact): Exact => ({
  units: a.units * b.scale + b.units * a.scale,
  scale: a.scale * b.scale,
});

/** The sum in paise, × before + and −, rounded half-up once at the end. A trailing operator is ignored. */
export function evaluate(sum: string): bigint {
  const terms =
    sum
      .replaceAll(',', '')
      .replace(TRAILING_OPERATOR, '')
      .match(/−?[\d.×]+/g) ?? [];
  const { units, scale } = terms.map((term) => term.split('×').map(exact).reduce(times)).reduce(plus, exact('0'));
  const half = units < 0n ? -scale : scale;
  return (units * 200n + half) / (scale * 2n);
}

/** What Save would record, or null for a stray comma and for a result that is zero, less, or past the limit. */
export function amountOf(sum: string): number | null {
  if (sumHasStrayComma(sum)) return null;
  const paise = evaluate(sum);
  return paise > 0n && paise <= BigInt(limits.maxAmountPaise) ? Number(paise) : null;
}

export function hasOperator(sum: string): boolean {
  return OPERATOR.test(sum);
}

/** `1,200 + 3 × 15`, keeping each number as far as it has been typed. */
export function displaySum(sum: string): string {
  return sum
    .replace(/[\d.,]+/g, (number) => (number.includes(',') ? number : number.replace(/\d+/, groupDigits)))
    .replace(/[+−×]/g, ' $& ')
    .trim();
}

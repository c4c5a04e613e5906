import { latinDigits } from './digits';
import { trim } from './text';

const GSTIN_ALPHABET = '0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ';

export function isId(text: string): boolean {
  return /^[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/.test(text);
}

export function isEmail(text: string): boolean {
  return /^[^@\s]+@[^@.\s]+(\.[^@.\s]+)+$/.test(text);
}

export function isUpiId(text: string): boolean {
  return /^[A-Za-z0-9._-]+@[A-Za-z][A-Za-z0-9.]*$/.test(text);
}

export function cleanUpiId(text: string): string | null {
  const upiId = latinDigits(text);
  return isUpiId(upiId) ? upiId : null;
}

/** Tariffs print an HSN in groups, as in 7318 15 00 or 7318.15. */
export const plainHsn = (text: string) => latinDigits(text).replace(/[\s.]/g, '');

/** The GSTIN as it is stored, or null if its layout or its check character is wrong. */
export function cleanGstin(text: string): string | null {
  const gstin = cleanBuyerGstin(text) ?? '';
  return /^\d{2}[A-Z]{5}\d{4}[A-Z][1-9A-Z]Z[0-9A-Z]$/.test(gstin) ? gstin : null;
}

/** Government offices and foreign bodies have other layouts, so a buyer's needs only its check character. */
export function cleanBuyerGstin(text: string): string | null {
  const gstin = trim(latinDigits(text)).replace(/[ -]/g, '').toUpperCase();
  if (!/^[0-9A-Z]{15}$/.test(gstin)) return null;
  // Luhn's method in base 36.
  let sum = 0;
  for (let index = 0; index < 14; index++) {
    const weighted = GSTIN_ALPHABET.indexOf(gstin.charAt(index)) * (1 + (index % 2));
    sum += Math.floor(weighted / 36) + (weighted % 36);
  }
  return gstin.charAt(14) === GSTIN_ALPHABET.charAt((36 - (sum % 36)) % 36) ? gstin : null;
}

/** Informal units have other layouts after the prefix, so those are taken too; see `isUsualUdyam`. */
export function cleanUdyam(text: string): string | null {
  const udyam = trim(latinDigits(text)).toUpperCase();
  return /^UDYAM-[A-Z0-9][A-Z0-9-]{0,29}$/.test(udyam) ? udyam : null;
}

export function isUsualUdyam(text: string): boolean {
  return /^UDYAM-[A-Z]{2}-\d{2}-\d{7}$/.test(cleanUdyam(text) ?? '');
}

/** A code as a passbook may print it, in groups. It is stored in capitals. */
function bankCode(layout: RegExp, text: string): string | null {
  const code = trim(latinDigits(text)).replace(/[ -]/g, '');
  return layout.test(code) ? code.toUpperCase() : null;
}

export const cleanIfsc = (text: string) => bankCode(/^[A-Za-z]{4}0[A-Za-z0-9]{6}$/, text);

/** Most are 9 to 18 digits. Some older and virtual accounts have letters. */
export const cleanBankAccount = (text: string) => bankCode(/^[A-Za-z0-9]{6,22}$/, text);

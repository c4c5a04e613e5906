import { BahiError } from './bahi-error';
import { latinDigits } from './digits';
import { trim } from './text';

/** Only the digits, in Latin. Numbers pasted from contacts carry spaces and invisible direction marks. */
export function phoneDigits(phone: string): string {
  return latinDigits(phone).replace(/\D/g, '');
}

const hasCountryCode = (phone: string) => /^\D*\+/.test(phone) || phoneDigits(phone).startsWith('00');

/** The ten digits of an Indian number however it was written, or null for any other. */
function nationalNumber(phone: string): string | null {
  // A leading 91 is a country code only when ten digits follow: 9123456789 is a whole number.
  const pattern = hasCountryCode(phone) ? /^(?:00)?910?([1-9]\d{9})$/ : /^(?:91)?0?([1-9]\d{9})$/;
  return pattern.exec(phoneDigits(phone))?.[1] ?? null;
}

/** `+919000000001`, or null when the country cannot be told. */
export function internationalNumber(phone: string): string | null {
  const national = nationalNumber(phone);
  if (national) return `+91${national}`;
  const digits = phoneDigits(phone).replace(/^00/, '');
  return hasCountryCode(phone) && digits.length >= 8 ? `+${digits}` : null;
}

/** What to dial. Two ways of writing one number give the same text. */
export function dialNumber(phone: string): string {
  return internationalNumber(phone) ?? phoneDigits(phone);
}

export function samePhone(a: string, b: string): boolean {
  return dialNumber(a) !== '' && dialNumber(a) === dialNumber(b);
}

/** Whether it could be dialled: 6 to 15 digits, and no words. */
export function looksLikePhone(phone: string): boolean {
  return /^\d{6,15}$/.test(phoneDigits(phone)) && !/\p{L}/u.test(phone);
}

export function isIndianMobile(phone: string): boolean {
  return /^[6-9]/.test(nationalNumber(phone) ?? '');
}

/** `90000 00001` for an Indian mobile; any other number as it was typed. */
export function formatPhone(phone: string): string {
  const national = nationalNumber(phone);
  return national && isIndianMobile(phone) ? `${national.slice(0, 5)} ${national.slice(5)}` : phone;
}

/** For a form: it throws unless the text is empty or a whole number. Imported numbers are kept as they came. */
export function checkPhone(phone: string): void {
  const international = internationalNumber(phone);
  // A landline without its area code, or a toll-free number.
  const isLocal = /^(\d{6,8}|18[06]0\d{6,9})$/.test(phoneDigits(phone));
  const isWhole = international ? !international.startsWith('+91') || nationalNumber(phone) !== null : isLocal;
  if (trim(phone) !== '' && !(looksLikePhone(phone) && isWhole)) throw new BahiError('bad_phone', { field: 'phone' });
}

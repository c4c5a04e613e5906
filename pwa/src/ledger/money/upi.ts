import { isUpiId } from '../identifiers';
import { encodeInLink } from '../collect/links';
import { plainRupees } from './money';

export type UpiRequest = {
  upiId: string;
  /** The payee, as the payer's app should show it. */
  name: string;
  /** Without one, the payer types the amount. */
  amountPaise?: number;
  note?: string;
  /** An id, for a QR that must not change while it is on a screen. Any other gets a new one. */
  id?: string;
};

/** Above this, UPI apps refuse a QR opened from the gallery unless the payee is a verified merchant. */
export const GALLERY_LIMIT_PAISE = 200_000;

const MOST_CHARACTERS = 50;
const shortened = (text: string) => encodeInLink([...text].slice(0, MOST_CHARACTERS).join('').trim());

const randomDigits = () =>
  crypto
    .getRandomValues(new Uint8Array(16))
    .map((byte) => byte % 10)
    .join('');

/** What a UPI QR holds, or null if there is no usable ID. */
export function upiLink({ upiId, name, amountPaise = 0, note = '', id = randomDigits() }: UpiRequest): string | null {
  if (!isUpiId(upiId)) return null;
  // Some apps misread `%40` and `+`, which rules out URLSearchParams.
  const parts = [
    `pa=${upiId}`,
    `pn=${shortened(name)}`,
    amountPaise > 0 && `am=${plainRupees(amountPaise)}`,
    'cu=INR',
    // NPCI's linking specification asks for a reference in a link that is made for one payment.
    amountPaise > 0 && `tr=${id.replaceAll('-', '').slice(-16).toUpperCase()}`,
    note !== '' && `tn=${shortened(note)}`,
  ];
  return `upi://pay?${parts.filter(Boolean).join('&')}`;
}

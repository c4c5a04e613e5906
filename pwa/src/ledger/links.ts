import { dialNumber, internationalNumber } from './phone';

// encodeURIComponent throws on half a surrogate pair; a trip through UTF-8 replaces it.
export const encodeInLink = (text: string) =>
  encodeURIComponent(new TextDecoder().decode(new TextEncoder().encode(text)));

export function telLink(phone: string): string {
  return `tel:${dialNumber(phone)}`;
}

/** With no usable number, WhatsApp asks whom to send it to. */
export function whatsAppLink(phone: string, text: string): string {
  return `https://wa.me/${internationalNumber(phone)?.slice(1) ?? ''}?text=${encodeInLink(text)}`;
}

export function smsLink(phone: string, text: string): string {
  // One ₹ would move an English message out of the GSM alphabet, from 160 characters a part to 70.
  const withRs = text.replaceAll('₹', 'Rs ');
  const body = /^[\n -~]*$/.test(withRs) ? withRs : text;
  // Android reads `?body=` and iOS `&body=`.
  return `sms:${dialNumber(phone)}?&body=${encodeInLink(body)}`;
}

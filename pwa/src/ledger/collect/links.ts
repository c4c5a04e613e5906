import { dialNumber, internationalNumber, numbersToWrite, phoneNumbers } from '../customers/phone';
import { withoutDirectionMarks } from '../text';

// encodeURIComponent throws on half a surrogate pair; a trip through UTF-8 replaces it.
export const encodeInLink = (text: string) =>
  encodeURIComponent(new TextDecoder().decode(new TextEncoder().encode(text)));

// Each link takes one number. Given a field with several, it picks the likeliest.

export function telLink(phone: string): string {
  return `tel:${dialNumber(phoneNumbers(phone)[0] ?? '')}`;
}

/** With no usable number, WhatsApp asks whom to send it to. */
export function whatsAppLink(phone: string, text: string): string {
  const number = internationalNumber(numbersToWrite(phone)[0] ?? '');
  return `https://wa.me/${number?.slice(1) ?? ''}?text=${encodeInLink(text)}`;
}

export function smsLink(phone: string, message: string, userAgent = ''): string {
  const text = withoutDirectionMarks(message);
  // One ₹ would move an English message out of the GSM alphabet, from 160 characters a part to 70.
  const withRs = text.replaceAll('₹', 'Rs ');
  const body = /^[\n -~]*$/.test(withRs) ? withRs : text;
  // Android's own app decodes the link, splits it at each &, and decodes the body again.
  const sent = /Android/.test(userAgent) ? body.replace(/[&+%]/g, encodeURIComponent) : body;
  // Android reads `?body=` and iOS `&body=`.
  return `sms:${dialNumber(numbersToWrite(phone)[0] ?? '')}?&body=${encodeInLink(sent)}`;
}

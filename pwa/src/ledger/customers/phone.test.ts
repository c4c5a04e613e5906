import { expect, test } from 'vitest';
import phones from '../../../../sync/contract/phones.json';
import { smsLink, telLink, whatsAppLink } from '../collect/links';
import {
  alertNumber,
  checkPhone,
  dialNumber,
  formatPhone,
  internationalNumber,
  looksLikePhone,
  phoneNumbers,
  samePhone,
} from './phone';

test.each([
  '9000000001',
  '09000000001',
  '+91 90000 00001',
  '91-90000-00001',
  '0091 9000000001',
  '+91 09000000001',
  '\u202a+91\u00a090000\u00a000001\u202c',
  '९००००००००१',
  '੯੦੦੦੦੦੦੦੦੧',
])('%s is the mobile 90000 00001', (phone) => {
  expect(internationalNumber(phone)).toBe('+919000000001');
  expect(formatPhone(phone)).toBe('90000 00001');
  expect(samePhone(phone, '90000 00001')).toBe(true);
});

test('ten digits that begin with 91 are a whole number', () => {
  expect(internationalNumber('9100000001')).toBe('+919100000001');
});

test('a foreign number keeps its country, even when it has ten digits in all', () => {
  expect(internationalNumber('+65 6000 0001')).toBe('+6560000001');
  expect(formatPhone('+1 604 555 0100')).toBe('+1 604 555 0100');
});

test('two customers with no phone do not share one', () => {
  expect(samePhone('', '')).toBe(false);
});

test('a landline could be dialled, but a word or three digits could not', () => {
  expect(['0161-2000001', 'ask Ramesh', '123'].map(looksLikePhone)).toEqual([true, false, false]);
});

test.each(phones)('the field "$field" holds $numbers', ({ field, numbers, alert }) => {
  expect([phoneNumbers(field).map(dialNumber), dialNumber(alertNumber(field))]).toEqual([numbers, alert]);
});

test('a field with several numbers is accepted if each is whole, and no link runs them together', () => {
  const field = '0161-2000001,9000000005';
  expect(() => checkPhone(field)).not.toThrow();
  expect(() => checkPhone('9000000004 / 900000005')).toThrow('incomplete_phone');
  expect(formatPhone(field)).toBe('0161-2000001 / 90000 00005');
  expect([telLink(field), whatsAppLink(field, 'x')]).toEqual([
    'tel:+911612000001',
    'https://wa.me/919000000005?text=x',
  ]);
});

test('links carry the number and the whole message', () => {
  expect(telLink('90000 00001')).toBe('tel:+919000000001');
  expect(whatsAppLink('09000000001', 'A & B\n₹5')).toBe('https://wa.me/919000000001?text=A%20%26%20B%0A%E2%82%B95');
  expect(whatsAppLink('2000001', 'x\ud83d')).toBe('https://wa.me/?text=x%EF%BF%BD');
});

test('an English SMS writes Rs, and a Hindi one keeps ₹', () => {
  expect(smsLink('9000000001', 'Given ₹85')).toBe('sms:+919000000001?&body=Given%20Rs%2085');
  expect(decodeURIComponent(smsLink('', 'दिया ₹85'))).toBe('sms:?&body=दिया ₹85');
});

test('an SMS has no unseen mark after an Urdu name', () => {
  expect(decodeURIComponent(smsLink('', 'سلیم\u200e ₹85'))).toBe('sms:?&body=سلیم ₹85');
});

test("an SMS draft has the whole text, both in Android's app, which decodes it twice, and on an iPhone", () => {
  const text = 'Gill & Sons: 5% off, call +91 90000 00001? बाकी';
  const body = (link) =>
    link
      .split('&')
      .find((part) => part.startsWith('body='))
      .slice('body='.length);
  const onAndroid = body(decodeURIComponent(smsLink('9000000001', text, 'Linux; Android 10; K')));
  expect(decodeURIComponent(onAndroid.replaceAll('+', ' '))).toBe(text);
  expect(decodeURIComponent(body(smsLink('9000000001', text, 'iPhone')))).toBe(text);
});

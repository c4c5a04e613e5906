import fc from 'fast-check';
import { expect, test } from 'vitest';
import limits from '../../../../sync/contract/limits.json';
import vectors from '../../../../sync/contract/vectors.json';
import { formatRupees, hasStrayComma, parseOptionalRupees, parseRupees, parseTypedRupees } from './money';
import { plainRupees, regroupTyped } from './money';

test.each(vectors.amounts)('the amount "$text" is $paise paise', ({ text, paise }) => {
  expect(parseRupees(text)).toBe(paise);
});

test.each(vectors.rupees)('$paise paise read $text', ({ paise, text }) => {
  expect(formatRupees(paise)).toBe(text);
});

test.each([
  ['4,444', 444400],
  ['1,234,567', 123456700],
  ['4,4444', null],
  ['1234,567', null],
  ['0,500', null],
  ['1.250,50', null],
  ['1,2,500', null],
  ['₹ 12,34,567.50', 123456750],
  ['Rs. 20/-', 2000],
  ['१२०.५', 12050],
  ['੯੦', 9000],
  ['12,50', null],
  ['1e2', null],
  ['1.005', null],
  ['-5', null],
  ['', null],
])('a typed "%s" is %s paise', (text, paise) => {
  expect(parseTypedRupees(text)).toBe(paise);
});

test.each([
  ['', 0],
  [' 0.00 ', 0],
  ['0,000', 0],
  ['०', 0],
  ['0.50', 50],
  ['0.001', null],
  ['0.0.0', null],
])('where an amount may be left out, "%s" is %s paise', (text, paise) => {
  expect(parseOptionalRupees(text)).toBe(paise);
});

const typeInField = (keys) =>
  [...keys].reduce(
    (text, key) => (key === '⌫' ? regroupTyped(text, '', text.slice(0, -1)) : regroupTyped(text, key, text + key)),
    '',
  );

test.each([
  ['125000', '1,25,000', 12500000],
  ['1,25,000', '1,25,000', 12500000],
  ['1,250,000.5', '12,50,000.5', 125000050],
  ['1250⌫', '125', 12500],
  ['00500', '00500', 50000],
  ['12,50', '12,50', null],
  ['1250,5', '1,250,5', null],
  ['12,50⌫⌫⌫.50', '12.50', 1250],
])('the keys %s leave %s in an amount field, which is %s paise', (keys, text, paise) => {
  expect(typeInField(keys)).toBe(text);
  expect([parseTypedRupees(text), hasStrayComma(text)]).toEqual([paise, paise === null]);
});

test('12,50 pasted over an amount stays as it was pasted', () => {
  expect(regroupTyped('12,500', '12,50', '12,50')).toBe('12,50');
});

test('every amount reads back as itself, and is grouped as Intl groups it', () => {
  const intl = new Intl.NumberFormat('en-IN', { minimumFractionDigits: 2 });
  fc.assert(
    fc.property(fc.integer({ min: 1, max: limits.maxAmountPaise }), (paise) => {
      expect(parseRupees(plainRupees(paise))).toBe(paise);
      expect(parseTypedRupees(formatRupees(paise))).toBe(paise);
      expect(formatRupees(paise)).toBe(`₹${intl.format(paise / 100).replace(/\.00$/, '')}`);
    }),
    { seed: 1 },
  );
});

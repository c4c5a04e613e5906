import fc from 'fast-check';
import { expect, test } from 'vitest';
import { amountOf, displaySum, evaluate, keyFor, KEYS, paste, press, sumHasStrayComma } from './keypad';

const type = (keys) => [...keys].reduce(press, '');

test.each([
  ['1+2+3+=', 600],
  ['40+15', 5500],
  ['0.5×20.09', 1005],
  ['40+3×15', 8500],
  ['100−2×15−5', 6500],
  ['5−10+20', 1500],
  ['0.1+0.2', 30],
  ['19.99×100', 199900],
  ['1.005', 101],
  ['0.125×480', 6000],
  ['0.004+0.004', 1],
  ['12×', 1200],
  ['1,25,000+1,250.5', 12625050],
  ['2+3=×4', 2000],
  ['10000000000', 1000000000000],
])('%s saves %i paise', (keys, paise) => {
  expect(amountOf(type(keys))).toBe(paise);
});

test.each(['', '0', '.', '5−5', '5−9', '0.004', '10000000000.01', '99999999999×99999999999'])(
  '"%s" is refused, and = leaves it to be corrected',
  (keys) => {
    expect(amountOf(type(keys))).toBeNull();
    expect(type(`${keys}=`)).toBe(type(keys));
  },
);

test.each([
  ['+×5', '5'],
  ['5+×2', '5×2'],
  ['007', '7'],
  ['1..2.3', '1.23'],
  ['2+.5', '2+0.5'],
  ['1.23456', '1.234'],
  ['12+⌫⌫', '1'],
  ['⌫', ''],
  ['1+2+3+=', '6'],
])('the keys %s leave %s', (keys, sum) => {
  expect(type(keys)).toBe(sum);
});

test.each(['12,50', '5+12,50', ',50', '0,5', '1.250,50', '1250,'])(
  '%s is refused for its comma, and shown as typed',
  (keys) => {
    const sum = type(`${keys}=`);
    expect([amountOf(sum), sumHasStrayComma(sum), displaySum(sum).replaceAll(' ', '')]).toEqual([null, true, keys]);
  },
);

test.each([
  ['', 'Rs. 1,250/-', '1250'],
  ['40+7', '₹१२.५०', '40+12.50'],
  ['7', '12,50', '12,50'],
  ['7', '2 kg', null],
  ['7', '1.255', null],
])('on "%s", pasting %s leaves %s', (sum, text, after) => {
  expect(paste(sum, text)).toBe(after);
});

test('a sum is shown grouped, as far as it has been typed', () => {
  expect(displaySum('123456.1250+3.×')).toBe('1,23,456.1250 + 3. ×');
});

test('a real keyboard reaches every operator, in any of the three scripts', () => {
  expect(['*', 'x', '-', '+', 'Backspace', '७', '੩', 'a'].map(keyFor)).toEqual([...'××−+⌫73', undefined]);
});

test('no run of keys breaks the sum, and = never changes what Save would record', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...KEYS, ','), { maxLength: 40, size: 'max' }), (keys) => {
      const sum = type(keys);
      expect(amountOf(press(sum, '='))).toBe(amountOf(sum));
      if (!sumHasStrayComma(sum)) expect(evaluate(press(sum, '='))).toBe(evaluate(sum));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

import { expect, test } from 'vitest';
import { keepCurrent } from './template';

const TEMPLATE = '{shop}: {amount} is due. Please pay by {date}. Thank you.';
const on = (date, amount = '₹500', template = TEMPLATE) => ({
  template,
  values: { name: 'Asha', shop: 'Gill', upi: '', amount, date },
  today: '1 Jan 2027',
});

test.each([
  [
    'Ji, ₹500 by 2 Jan 2027, not 12 Jan 2027.',
    on('2 Jan 2027'),
    on('9 Jan 2027'),
    'Ji, ₹500 by 9 Jan 2027, not 12 Jan 2027.',
  ],
  ['Ji, ₹500 is due. Thanks!', on(''), on('9 Jan 2027'), 'Ji, ₹500 is due. Please pay by 9 Jan 2027. Thanks!'],
  ['Ji, ₹500 is due. Pay by 2 Jan 2027. Thanks!', on('2 Jan 2027'), on(''), 'Ji, ₹500 is due. Thanks!'],
  ['Ji, ₹500 by 2 Jan 2027.', on('2 Jan 2027'), on(''), 'Ji, ₹500 by 1 Jan 2027.'],
  ['Ji, ₹500 of ₹500.50.', on(''), on('', '₹300'), 'Ji, ₹300 of ₹500.50.'],
  ['Ji, ₹500 by 1 Jan 2027', on(''), on('9 Jan 2027', '₹500', '{amount} by {date}'), 'Ji, ₹500 by 9 Jan 2027'],
  ['Ji, ₹500.', on(''), on('9 Jan 2027', '₹500', '{amount}.'), 'Ji, ₹500.'],
])('the reworded reminder "%s" follows its date and amount', (reworded, then, now, current) => {
  expect(keepCurrent(reworded, then, now)).toBe(current);
});

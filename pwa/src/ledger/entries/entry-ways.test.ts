import { expect, test } from 'vitest';
import { carryOver, takeWay, wayOf, waysFor } from './entry-ways';
import { meaningOf } from './meaning';

const entry = (type, mode, fields = {}) => ({ type, mode, category: 'General', note: '', ...fields });
const OPENING = { category: 'Opening balance' };

test.for([
  [
    'goods on credit, moved to a supplier',
    entry('expense', 'credit'),
    'customer expense supplier',
    'cash supplierPayment',
  ],
  ['a payment made, moved to a customer', entry('expense', 'cash'), 'supplier expense customer', 'credit sale'],
  ['goods on credit, moved to nobody', entry('expense', 'credit'), 'customer expense ', 'cash expense'],
  ['a loan by UPI, moved to a supplier', entry('expense', 'upi'), 'customer expense supplier', 'upi supplierPayment'],
  ['a return, moved to another customer', entry('income', 'credit'), 'customer income customer', 'credit return'],
  ['goods on credit, turned to Received', entry('expense', 'credit'), 'customer income customer', 'cash payment'],
  [
    'an opening balance, turned',
    entry('expense', 'credit', OPENING),
    'customer income customer',
    'credit openingToPay',
  ],
  [
    'an opening balance, moved',
    entry('expense', 'credit', OPENING),
    'customer expense supplier',
    'credit openingToCollect',
  ],
  [
    'an opening balance that only its note marks, turned',
    entry('expense', 'credit', { note: 'Opening balance' }),
    'customer income customer',
    'credit openingToPay',
  ],
  ['a refund, turned', entry('expense', 'upi', { category: 'Refund' }), 'customer income customer', 'upi payment'],
  [
    "a supplier's discount, turned",
    entry('expense', 'credit', { category: 'Discount' }),
    'supplier income supplier',
    'credit purchase',
  ],
  [
    'cash for a bill, turned',
    entry('income', 'cash', { paymentFor: 'bill' }),
    'customer expense customer',
    'cash refund',
  ],
])('the mode and meaning of %s', ([, before, change, result]) => {
  const [from, type, party] = change.split(' ');
  const after = { ...before, type, ...carryOver(before, from, { type, party }) };
  expect(`${after.mode} ${meaningOf(after, party)}`).toBe(result);
});

test.for([
  ['income', 'customer', 'payment return discount openingToPay'],
  ['expense', 'customer', 'sale loan refund openingToCollect'],
  ['income', 'supplier', 'purchase supplierRefund openingToPay'],
  ['expense', 'supplier', 'supplierPayment supplierReturn supplierDiscount openingToCollect'],
  ['expense', '', 'expense sale'],
])('an entry of %s with a "%s" can be typed as %s, from any other of them', ([type, party, meanings]) => {
  const ways = waysFor({ type }, party);
  const taken = (from, way) => ({ ...from, ...takeWay(from, way) });
  const starts = ways.map((way) => taken(entry(type, 'cash'), way));
  for (const start of [...starts, entry(type, 'credit', { note: 'Opening balance' })]) {
    const results = ways.map((way) => taken(start, way));
    expect(results.map(wayOf)).toEqual(ways);
    expect([...new Set(results.map((result) => meaningOf(result, party)))].join(' ')).toBe(meanings);
  }
});

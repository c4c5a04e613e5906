import { expect, test } from 'vitest';
import { closedDayChanges } from './closed-days';

const REPORTS = [
  { purpose: 'dayClose', date: '2026-04-08' },
  { purpose: 'dayClose', date: '2026-04-05' },
  { purpose: 'custom', date: '' },
];
const cash = (day, fields = {}) => ({
  date: `2026-04-0${day}`,
  type: 'income',
  mode: 'cash',
  amountPaise: 131,
  ...fields,
});
const change = (day, changePaise, counted) => ({
  date: `2026-04-0${day}`,
  changePaise,
  countedOn: `2026-04-0${counted}`,
});

test.for([
  ['adding cash to a closed day', [], [cash(5)], [change(5, 131, 5)]],
  ['adding cash to a day before a close', [], [cash(6, { type: 'expense' })], [change(6, -131, 8)]],
  ['deleting', [cash(8)], [], [change(8, -131, 8)]],
  ['bringing back', [cash(8, { deleted: true })], [cash(8)], [change(8, 131, 8)]],
  ['correcting an amount', [cash(5)], [cash(5, { amountPaise: 100 })], [change(5, -31, 5)]],
  ['turning cash into UPI', [cash(5)], [cash(5, { mode: 'upi' })], [change(5, -131, 5)]],
  ['re-dating between closed days', [cash(8)], [cash(5)], [change(5, 131, 5), change(8, -131, 8)]],
  ['re-dating to an open day', [cash(8)], [cash(9)], [change(8, -131, 8)]],
])('%s is a change to closed cash', ([, before, after, changes]) => {
  expect(closedDayChanges(before, after, REPORTS)).toEqual(changes);
});

test.for([
  ['cash after the last close', [], [cash(9)]],
  ['credit on a closed day', [], [cash(5, { mode: 'credit' })]],
  ['a new note', [cash(5)], [cash(5, { note: 'atta' })]],
])('%s is no change to closed cash', ([, before, after]) => {
  expect(closedDayChanges(before, after, REPORTS)).toEqual([]);
});

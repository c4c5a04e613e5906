import { expect, test } from 'vitest';
import { dateDoubt } from './unlikely-dates';

test.each([
  ['happened', '2062-01-02', 'future'],
  ['happened', '2027-01-03', 'future'],
  ['happened', '2027-01-02', null],
  ['happened', '2026-07-01', null],
  ['happened', '2026-01-02', 'longAgo'],
  ['due', '2026-01-09', 'past'],
  ['due', '2027-01-02', null],
  ['due', '2027-06-30', null],
  ['due', '2028-01-02', 'farAhead'],
  ['since', '2019-03-01', null],
  ['since', '2027-03-01', 'future'],
])('on 2 January 2027, the doubt about a "%s" date of %s is %s', (use, date, doubt) => {
  expect(dateDoubt(date, use, '2027-01-02')).toBe(doubt);
});

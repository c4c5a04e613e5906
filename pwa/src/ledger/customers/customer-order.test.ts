import { expect, test } from 'vitest';
import { emptyBalance } from '../entries/balance';
import { arrangeCustomers, NO_FILTER, sumByStanding } from './customer-order';

const customer = (name, fields, balance) => ({
  name,
  kind: 'customer',
  archived: false,
  remindOn: '',
  ...fields,
  balance: { ...emptyBalance(), ...balance },
});

const BOOK = [
  customer('meena', { remindOn: '2026-04-09' }, { givenPaise: 100, lastActivity: '2026-04-03' }),
  customer('Asha', { remindOn: '2026-04-10' }, { receivedPaise: 30, lastPayment: '2026-04-01' }),
  customer('Mill', { kind: 'supplier' }, { receivedPaise: 900, lastPayment: '2026-04-02', lastActivity: '2026-04-02' }),
  customer('Baldev', { remindOn: '2026-04-11' }, { givenPaise: 500 }),
  customer('Gone', { archived: true, remindOn: '2026-04-10' }, { givenPaise: 7 }),
];

test.each([
  [{}, 'meena Asha Mill Baldev'],
  [{ sortBy: 'name' }, 'Asha Baldev meena Mill'],
  [{ sortBy: 'dueAmount' }, 'Mill Baldev meena Asha'],
  [{ sortBy: 'lastPayment' }, 'Mill Asha meena Baldev'],
  [{ sortBy: 'latestActivity' }, 'meena Mill Asha Baldev'],
  [{ reminderDates: ['today'] }, 'Asha'],
  [{ reminderDates: ['pending', 'upcoming'] }, 'meena Baldev'],
  [{ show: 'supplier' }, 'Mill'],
  [{ show: 'archived' }, 'Gone'],
])('the filter %j lists %s', (filter, names) => {
  const listed = arrangeCustomers(BOOK, { ...NO_FILTER, ...filter }, '2026-04-10');
  expect(listed.map(({ name }) => name).join(' ')).toBe(names);
});

test('advances and what suppliers are owed never net off against what there is to collect', () => {
  expect(sumByStanding(BOOK)).toEqual({ toCollect: 607, advance: 30, toPay: 900, settled: 0 });
});

test('there is no sum while one balance is unknown', () => {
  expect(sumByStanding([...BOOK, { ...BOOK[0], balance: null }])).toBeNull();
});

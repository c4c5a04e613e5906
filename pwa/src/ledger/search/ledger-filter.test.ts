import { expect, test } from 'vitest';
import { Accounts } from '../customers/accounts';
import { emptyMonthIndex, updateIndex } from './month-index';
import { periodDates, entryFilterOf, WHOLE_LEDGER } from './ledger-filter';
import { scanner } from './index-filter';

test.each([
  ['thisMonth', '2028-02-10', '2028-02-01', '2028-02-29'],
  ['thisMonth', '2026-12-31', '2026-12-01', '2026-12-31'],
  ['lastMonth', '2026-01-31', '2025-12-01', '2025-12-31'],
  ['lastMonth', '2026-03-31', '2026-02-01', '2026-02-28'],
  ['financialYear', '2026-03-31', '2025-04-01', '2026-03-31'],
  ['financialYear', '2026-04-01', '2026-04-01', '2027-03-31'],
])('%s on %s runs from %s to %s', (period, today, from, to) => {
  expect(periodDates(period, today)).toEqual({ from, to });
});

const ENTRIES = [
  { customerName: 'रमेश', note: 'Atta', category: 'General', type: 'expense', mode: 'credit', amountPaise: 125000 },
  { customerName: 'रमेश', note: '', category: 'General', type: 'income', mode: 'upi', amountPaise: 12500 },
  { customerName: '', note: 'April', category: 'Rent', type: 'expense', mode: 'upi', amountPaise: 800000 },
  { customerName: '', note: 'chai', category: 'General', type: 'expense', mode: 'cash', amountPaise: 1000 },
  { customerName: '', note: 'चाय, toilet soap', category: 'General', type: 'expense', mode: 'cash', amountPaise: 2000 },
  { customerName: '', note: 'cheeni, atta', category: 'General', type: 'expense', mode: 'cash', amountPaise: 3000 },
  { customerName: '', note: 'चीनी, oil', category: 'General', type: 'expense', mode: 'cash', amountPaise: 4000 },
];

test.each([
  [{}, 'ramesh', [0, 1]],
  [{ type: 'income' }, 'ramesh', [1]],
  [{}, 'आटा', [0, 5]],
  [{}, 'chai', [3, 4]],
  [{}, 'cheeni', [5, 6]],
  [{}, 'oil', [6]],
  [{}, 'ramesh atta', [0]],
  [{}, 'atta - ramesh', [0]],
  [{}, 'ramesh 125', [1]],
  [{}, 'ramesh chai', []],
  [{}, '₹ 1,250', [0]],
  [{}, '1,250', [0]],
  [{}, 'kiraya', [2]],
  [{ mode: 'upi' }, '', [1, 2]],
  [{ category: 'Rent' }, '', [2]],
])('the filter %j with "%s" finds entries %j', (filter, query, found) => {
  const inHindi = (category) => (category === 'Rent' ? 'किराया' : 'सामान्य');
  const rows = ENTRIES.map((entry, at) => ({ ...entry, customerId: entry.customerName, date: `2026-04-0${9 - at}` }));
  const accounts = new Accounts(new Map([['रमेश', { id: 'रमेश', name: 'रमेश', kind: 'customer' }]]));
  const scan = scanner({ filter: entryFilterOf({ ...WHOLE_LEDGER, ...filter }, query, inHindi) }, accounts);
  const amounts = [];
  scan(updateIndex(emptyMonthIndex('2026-04'), [], rows), ({ amountPaise }) => amounts.push(amountPaise) > 0);
  expect(amounts).toEqual(found.map((at) => ENTRIES[at].amountPaise));
});

import { expect, test } from 'vitest';
import vectors from '../../../../sync/contract/settlements.json';
import { effectPaise } from '../entries/balance';
import { DueWalk } from './dues';
import { accountShares, fromAccountPaise, namedShares, settlementOf } from './settlement';
import { sumOf } from '../gst/tax';

const instant = (date, index = 0) => `${date}T05:00:${String(index).padStart(2, '0')}.000Z`;

test.for(vectors)('$name', ({ customerId, entries: typed, invoices }) => {
  const entries = typed.map((entry, index) => {
    const typedOn = invoices.find(({ id }) => id === entry.invoiceId)?.typedOn ?? entry.date;
    return { customerId, category: '', note: '', createdAt: instant(typedOn, index), ...entry };
  });
  for (const { id, date, typedOn, worthPaise, ...expected } of invoices) {
    // A day at a time, and no further than the walk asks.
    const walk = new DueWalk([[customerId, sumOf(entries, effectPaise)]]);
    for (const day of new Set(entries.map(({ date }) => date).reverse())) {
      if (walk.isSeeking(customerId, date)) walk.pass(entries.filter(({ date }) => date === day).reverse());
    }
    const duePaise = walk.dues.get(id) ?? 0;
    const named = namedShares({ id, date, createdAt: instant(typedOn) }, entries);
    const shares = named.concat(accountShares(id, entries, fromAccountPaise(worthPaise, named, duePaise)));
    expect({ ...settlementOf(worthPaise, shares, duePaise), duePaise }).toMatchObject(expected);
  }
});

import { expect, test } from 'vitest';
import vectors from '../../../../sync/contract/meanings.json';
import { meaningOf, MEANINGS } from './meaning';

test.each(vectors)('$entry means $customer, $supplier or $nobody', ({ entry, customer, supplier, nobody }) => {
  const meanings = ['customer', 'supplier', ''].map((party) => meaningOf(entry, party));
  expect(meanings).toEqual([customer, supplier, nobody]);
  for (const meaning of meanings)
    expect(MEANINGS[meaning]).toEqual({ type: entry.type, money: entry.mode !== 'credit' });
});

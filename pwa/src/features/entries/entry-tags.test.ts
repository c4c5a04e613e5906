import { beforeAll, expect, test } from 'vitest';
import { loadTranslator } from '../../i18n/languages';
import { rowTitle } from '../../i18n/report-words';
import { entryTags } from './entry-tags';

beforeAll(() => loadTranslator('en'));

const PAYMENT = { type: 'income', mode: 'cash', category: 'General', meaning: 'payment' };

test.each([
  [{ paymentFor: 'a' }, []],
  [{ paymentFor: 'a', amountPaise: 5 }, ['Edited']],
])('a payment whose %o changed is tagged %o', (old, tags) => {
  expect(entryTags({ ...PAYMENT, history: [{ op: 'edit', old }] }, 'customer')).toEqual(tags);
});

test("a category is left out where it repeats the entry's name", () => {
  expect(entryTags({ type: 'income', mode: 'credit', category: 'Returns', meaning: 'return' }, 'customer')).toEqual([]);
  const source = { mode: 'cash', category: 'Refund', meaning: 'refund', customerName: '', note: '' };
  expect(rowTitle({ id: 'entries', by: 'entry' }, { source })).toBe('Refund · Cash');
});

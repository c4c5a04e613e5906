import { expect, test } from 'vitest';
import { interleave, logOf, newestLineFirst } from './logs';

const change = (id, op, more) => ({ id, op, by: 'Owner', at: '2026-04-02T05:00:00.000Z', ...more });

test("an entry's log gives each value before and after, newest first, and what a lost edit wanted", () => {
  const history = [
    change('a', 'edit', { old: { amountPaise: 100 } }),
    change('b', 'edit', { lost: { amountPaise: 999 } }),
    change('c', 'edit', { old: { amountPaise: 200, note: '' } }),
    change('d', 'delete', { why: 'typed twice', old: { deleted: false } }),
  ];
  const log = logOf(
    { id: 'e', amountPaise: 300, note: 'rice', deleted: true, history },
    new Set(['d']),
    () => 'customer',
  );

  expect(log.map(({ op, why, waiting, entry }) => [op, why, waiting, entry.amountPaise])).toEqual([
    ['delete', 'typed twice', true, 300],
    ['edit', '', false, 300],
    ['lost', '', false, 200],
    ['edit', '', false, 200],
    ['add', '', false, 100],
  ]);
  expect(log.map(({ changes }) => changes.map(Object.values))).toEqual([
    [],
    [
      ['amountPaise', 200, 300],
      ['note', '', 'rice'],
    ],
    [['amountPaise', 200, 999]],
    [['amountPaise', 100, 200]],
    [],
  ]);
});

test("a customer's log tells archiving from an edit, and a revival from both", () => {
  const history = [
    change('a', 'edit', { old: { archived: false } }),
    change('b', 'revive', { old: { archived: true } }),
    change('c', 'edit', { old: { name: 'Asha' } }),
  ];
  const log = logOf({ id: 'c1', name: 'Asha Rani', archived: false, history }, new Set(), () => 'customer');
  expect(log.map(({ op }) => op)).toEqual(['edit', 'revive', 'archive', 'add']);
});

test('a line has the meaning that its entry then had, and a change typed early but applied last is the newest', () => {
  const history = [
    change('a', 'edit', { old: { customerId: 'asha' } }),
    change('b', 'edit', { old: { mode: 'credit' }, at: '2026-03-01T00:00:00.000Z' }),
  ];
  const entry = { id: 'e', customerId: 'mill', type: 'income', mode: 'cash', amountPaise: 5, note: '', history };
  const log = logOf({ ...entry, createdAt: '2026-04-01T00:00:00.000Z' }, new Set(), (id) =>
    id === 'mill' ? 'supplier' : 'customer',
  );
  expect(log.sort(newestLineFirst).map(({ entry }) => entry.meaning)).toEqual(['supplierRefund', 'purchase', 'return']);
});

test('alerts fall among the lines by their time, and older ones wait for the rest of the log', () => {
  const at = (...times) => times.map((time) => ({ at: time }));
  expect(interleave(at('5', '2'), at('6', '4', '3', '1'), false)).toEqual(at('6', '5', '4', '3', '2', '1'));
  expect(interleave(at('5', '2'), at('4', '1'), true)).toEqual(at('5', '4', '2'));
});

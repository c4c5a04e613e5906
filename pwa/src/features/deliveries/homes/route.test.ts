import { expect, test } from 'vitest';
import { byName, holidaysOf, homesOf, moved } from './route';

test('a home takes the place that is tapped, from above or below', () => {
  expect(
    [moved([...'abcd'], 0, 2), moved([...'abcd'], 3, 0), moved([...'abcd'], 1, 1)].map((route) => route.join('')),
  ).toEqual(['bcad', 'dabc', 'abcd']);
});

test('by name, flats go by their numbers', () => {
  const names = ['B-1', 'A-10', 'a-9'].map((name) => ({ name }));
  expect(byName(names).map(({ name }) => name)).toEqual(['a-9', 'A-10', 'B-1']);
});

test.each([
  ["one home's three orders", ['a1', 'a2', 'a3'], []],
  ['half of the homes', ['a1', 'a2', 'b1'], []],
  ['most homes', ['a1', 'a2', 'b1', 'c1'], [4]],
])('a holiday is a pause of most homes, however many orders each has: %s', (_, paused, sizes) => {
  const pause = { purpose: 'pause', startDate: '2026-04-10', endDate: '2026-04-12' };
  const orders = ['a1', 'a2', 'a3', 'b1', 'c1', 'd1'].map((id) => ({
    id,
    home: { id: id[0] },
    startDate: '2026-01-01',
    endDate: '',
    changes: paused.includes(id) ? [{ ...pause, standingOrderId: id }] : [],
  }));
  expect(holidaysOf(homesOf(orders, '2026-04-10'), '2026-04-10').map(({ length }) => length)).toEqual(sizes);
});

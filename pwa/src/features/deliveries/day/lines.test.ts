import { beforeAll, expect, test } from 'vitest';
import { showLanguage, withFullEnglish } from '../../../i18n/languages';
import { homeCountOf, lineOf, loadOf, mayTakeExtra, totalPaise } from './lines';

const DATE = '2026-04-10';

function stop(id, order = {}, fields = {}) {
  const milk = { id, name: 'Milk', unit: 'l', repeat: 'weekly', startDate: DATE, endDate: '', home: { id } };
  const usual = { quantityMilli: 1500, ratePaise: 6000 };
  return { order: { ...milk, ...order }, date: DATE, usual, isDue: true, mark: null, ...fields };
}

beforeAll(() => withFullEnglish(showLanguage('en')));

test('a mark and a pause each overrule an exception', () => {
  const stops = [
    stop('usual'),
    stop('guests'),
    stop('skipped'),
    stop('marked', {}, { mark: { quantityMilli: 1000, amountPaise: 5500 } }),
    stop('away', {}, { isDue: false, pause: {} }),
    stop('off', {}, { isDue: false }),
    stop('extra', {}, { isDue: false }),
  ];
  const lines = stops.map((one) => lineOf(one, { guests: 2000, skipped: 0, marked: 9000, away: 9000, extra: 500 }));
  expect(lines.map(({ quantityMilli, isOpen }) => [quantityMilli, isOpen])).toEqual([
    [1500, true],
    [2000, true],
    [0, true],
    [1000, false],
    [0, false],
    [0, false],
    [500, true],
  ]);
  expect(totalPaise(lines)).toBe(9000 + 12000 + 5500 + 3000);
});

test('the load adds up each product, and counts a home once and a fixed charge apart', () => {
  const one = { usual: { quantityMilli: 1000, ratePaise: 600 } };
  const lines = [
    stop('a'),
    stop('b', { name: 'milk ' }),
    stop('c', { name: 'Paper', unit: '', home: { id: 'a' } }, one),
    stop('d', { name: 'Rent', unit: '', repeat: 'monthly' }, one),
  ].map((each) => lineOf(each, {}));
  expect([homeCountOf(lines), ...loadOf(lines)]).toEqual([2, '3 l Milk', '1 × Paper', '1 fixed charge']);
});

test('only goods of a running order can be given on another day', () => {
  const orders = [{}, { repeat: 'monthly' }, { startDate: '2026-04-11' }, { endDate: '2026-04-09' }];
  expect(orders.map((order) => mayTakeExtra(stop('a', order)))).toEqual([true, false, false, false]);
});

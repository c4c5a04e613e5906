import fc from 'fast-check';
import { expect, test } from 'vitest';
import { amountTicks } from './amount-ticks';

test.each([
  [[], [0, 100]],
  [
    [0, 40],
    [0, 100],
  ],
  [
    [40_000, 15_000],
    [0, 15_000, 30_000, 45_000],
  ],
  [
    [-9000, 50_000],
    [-20_000, 0, 20_000, 40_000, 60_000],
  ],
])('the axis for %j is marked at %j', (amounts, ticks) => {
  expect(amountTicks(amounts)).toEqual(ticks);
});

test('a few marks, all whole rupees, take in zero and every amount', () => {
  const property = fc.property(fc.array(fc.integer({ min: -(10 ** 14), max: 10 ** 14 })), (amounts) => {
    const ticks = amountTicks(amounts);
    expect(ticks.length).toBeLessThanOrEqual(5);
    expect(ticks).toContain(0);
    expect(ticks.filter((tick) => tick % 100 !== 0)).toEqual([]);
    expect(amounts.filter((amount) => amount < ticks[0] || amount > ticks.at(-1))).toEqual([]);
  });
  fc.assert(property, { seed: 1 });
});

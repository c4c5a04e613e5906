import { expect, test } from 'vitest';
import { makePin, secondsToWait, tryPin } from './pin';

const NOW = 1_800_000_000_000;

function missed(times) {
  let pin = makePin('owner', '2580');
  for (let miss = 0; miss < times; miss++) pin = tryPin(pin, '0000', NOW).pin;
  return pin;
}

test('four misses cost nothing, and the right PIN then forgets them', () => {
  expect(tryPin(missed(4), '2580', NOW)).toMatchObject({ right: true, pin: { misses: 0 } });
});

test('the fifth miss starts a wait, during which even the right PIN is refused', () => {
  const pin = missed(5);
  expect(secondsToWait(pin, NOW)).toBe(30);
  expect(tryPin(pin, '2580', NOW + 29_000).right).toBe(false);
  expect(tryPin(pin, '2580', NOW + 30_000).right).toBe(true);
});

test('each further miss doubles the wait, up to an hour', () => {
  const waitAfter = (misses) => secondsToWait(tryPin({ ...missed(0), misses }, '0000', NOW).pin, NOW);
  expect([5, 6, 40].map(waitAfter)).toEqual([60, 120, 3600]);
});

test('a clock put back a year does not lock the owner out for a year', () => {
  expect(tryPin(missed(5), '2580', NOW - 365 * 86_400_000).right).toBe(true);
});

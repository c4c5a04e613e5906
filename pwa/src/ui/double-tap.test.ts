import { expect, test } from 'vitest';
import { isSecondTap } from './double-tap';

const FIRST = { x: 100, y: 500, downAt: 0, upAt: 60, byTouch: true, count: 1, repeatable: false };
const SECOND = { ...FIRST, x: 106, downAt: 200, upAt: 260 };
const KEY = { repeatable: true };

test.for([
  ['a quick tap in the same place', {}, {}, true],
  ['a quick tap on a key that the first tap brought up', {}, KEY, true],
  ['the second click of a double click', {}, { byTouch: false, count: 2 }, true],
  ['a quick tap elsewhere', {}, { y: 440 }, false],
  ['a tap in the same place after a look', {}, { downAt: 400 }, false],
  ['the second 0 of 100', KEY, KEY, false],
  ['a quick click that the system counts as a first', {}, { byTouch: false }, false],
])('only the second of a double tap is ignored: %s', ([, first, second, ignored]) => {
  expect(isSecondTap({ ...FIRST, ...first }, { ...SECOND, ...second })).toBe(ignored);
});

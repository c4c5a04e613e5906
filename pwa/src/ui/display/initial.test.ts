import { expect, test } from 'vitest';
import { initialOf } from './initial';

test.each([
  ['asha', 'A'],
  ['किशन', 'कि'],
  ['ਗੁਰਪ੍ਰੀਤ', 'ਗੁ'],
  [' (Chotu)', 'C'],
  ['\u200eMeena', 'M'],
  ['👩‍🌾 Dairy', '👩‍🌾'],
  ['?', '?'],
  ['', ''],
])('the initial of "%s" is "%s"', (name, initial) => {
  expect(initialOf(name)).toBe(initial);
});

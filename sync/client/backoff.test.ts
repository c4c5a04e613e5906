import { expect, test } from 'vitest';
import { backoffMs, retryAfterMs } from './backoff';

test('the wait doubles up to half a minute, and jitter takes off up to half', () => {
  const waits = (chance) => [1, 2, 3, 6, 5000].map((failures) => backoffMs(failures, () => chance));
  expect(waits(1)).toEqual([1000, 2000, 4000, 30_000, 30_000]);
  expect(waits(0)).toEqual([500, 1000, 2000, 15_000, 15_000]);
});

test.each([
  ['7', 7000],
  ['Wed, 01 Apr 2026 05:00:20 GMT', 20_000],
  ['999999', 900_000],
  ['Wed, 01 Apr 2026 04:00:00 GMT', undefined],
  ['soon', undefined],
  [null, undefined],
])('Retry-After %s asks for %s ms', (header, ms) => {
  expect(retryAfterMs(header, Date.parse('2026-04-01T05:00:00Z'))).toBe(ms);
});

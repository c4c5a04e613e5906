import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { formatDate, formatDay, formatInstant, formatMonth, formatTime } from './dates';
import { showLanguage } from './languages';

beforeEach(async () => {
  vi.setSystemTime('2026-04-01T06:00:00Z');
  await showLanguage('en');
});
afterEach(() => vi.useRealTimers());

test.each([
  ['en', '5 Sep 2026', '6:05 pm'],
  ['hi', '5 सितंबर 2026', 'शाम 6:05'],
  ['pa', '5 ਸਤੰਬਰ 2026', 'ਸ਼ਾਮ 6:05'],
])('dates and times read naturally in %s', async (language, date, time) => {
  await showLanguage(language);
  expect(formatDate('2026-09-05')).toBe(date);
  expect(formatTime('2026-09-05T12:35:00.000Z')).toBe(time);
});

test('an instant just after midnight in India belongs to the new day', () => {
  expect(formatInstant('2026-03-31T19:00:00.000Z')).toBe('Today, 12:30 am');
});

test('the year is shown only when it is not this one', () => {
  expect(['2026-03-31', '2025-04-01'].map(formatDay)).toEqual(['31 Mar', '1 Apr 2025']);
  expect(formatMonth('2026-12')).toBe('Dec 2026');
});

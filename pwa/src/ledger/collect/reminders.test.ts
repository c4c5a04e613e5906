import { expect, test } from 'vitest';
import vectors from '../../../../sync/contract/reminders.json';
import { effectPaise } from '../entries/balance';
import { hasReminderLapsed } from './reminders';

test.each(vectors)('whether a reminder has lapsed: $name', ({ dueWhenSetPaise, typedSince, lapsed, ...customer }) => {
  const duePaise = typedSince.reduce((due, entry) => due + effectPaise(entry), dueWhenSetPaise);
  for (const entries of [typedSince, typedSince.toReversed()]) {
    expect(hasReminderLapsed(customer, duePaise, entries)).toBe(lapsed);
  }
});

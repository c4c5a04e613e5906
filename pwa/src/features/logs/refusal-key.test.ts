import { expect, test } from 'vitest';
import { refusalKey } from './refusal-key';

test.for([
  ['add', null, 'activity.refused'],
  ['edit', null, 'activity.changeRefused'],
  ['delete', null, 'activity.changeRefused'],
  ['edit', { note: 'Sugar' }, 'activity.partlyRefused'],
])('a refused %s that left %j is headed %s', ([action, after, key]) => {
  expect(refusalKey({ action, after })).toBe(key);
});

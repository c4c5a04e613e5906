import { expect, test } from 'vitest';
import { redirectFor } from './guard';

const visitors = {
  'signed out': undefined,
  'not onboarded': { onboarded: false, plan: '' },
  'with no plan': { onboarded: true, plan: '' },
  'set up': { onboarded: true, plan: 'free' },
};

test.each([
  ['signed out', '/customers/7', '/login'],
  ['signed out', '/onboarding', '/login'],
  ['signed out', '/', null],
  ['signed out', '/Settings/', null],
  ['not onboarded', '/settings', '/onboarding'],
  ['not onboarded', '/pricing', '/onboarding'],
  ['with no plan', '/onboarding', '/pricing'],
  ['with no plan', '/dashboard', '/pricing'],
  ['set up', '/', '/dashboard'],
  ['set up', '/onboarding', '/dashboard'],
  ['set up', '/pricing', null],
])('a visitor %s who opens %s is sent to %s, and no further', (visitor, path, destination) => {
  expect(redirectFor(path, visitors[visitor])).toBe(destination);
  expect(redirectFor(destination ?? path, visitors[visitor])).toBeNull();
});

import { expect, test } from 'vitest';
import { excessDiscountPaise } from './excess-discount';

test.each([
  ['customer', 'income', 'Discount', 300, 0],
  ['customer', 'income', 'Discount', 230, 70],
  ['customer', 'income', 'Discount', -50, 300],
  ['customer', 'income', 'General', 0, 0],
  ['supplier', 'expense', 'Discount', -300, 0],
  ['supplier', 'expense', 'Discount', -100, 200],
])('for a %s, 300 of %s as %s against a due of %i is %i too much', (kind, type, category, due, excess) => {
  expect(excessDiscountPaise({ type, category, mode: 'credit', note: '', amountPaise: 300 }, kind, due)).toBe(excess);
});

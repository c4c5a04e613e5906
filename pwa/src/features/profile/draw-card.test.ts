import { expect, test } from 'vitest';
import { setLines } from './draw-card';

const widthOf = (text, size) => text.length * size * 0.5;

test('a long address wraps, whole, and is still large enough to read', () => {
  const address = 'Shop 14, Old Grain Market, opposite the bus stand, Mandi Road, Jagraon, Ludhiana, Punjab 142026';
  const { size, rows } = setLines(['Simran Gill', '90000 00009', address, 'UPI gill@examplebank'], widthOf);
  const wrapped = rows.slice(2, -1).map(({ text }) => text);
  expect(wrapped).toHaveLength(2);
  expect(wrapped.join(' ')).toBe(address);
  expect(size).toBeGreaterThanOrEqual(32);
});

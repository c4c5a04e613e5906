import fc from 'fast-check';
import { expect, test } from 'vitest';
import { asText, fromText } from './as-text';

test('any text is stored as ASCII and comes back as it was, even half of a pair', () => {
  const property = fc.property(fc.string({ unit: 'binary' }), (typed) => {
    const value = { [typed]: [`\ufeffचीनी \\ਖੰਡ ${typed}`, '\ud83d'] };
    expect(asText(value)).not.toMatch(/[\u0080-\uffff]/);
    expect(fromText(asText(value))).toEqual(value);
  });
  fc.assert(property, { seed: 1 });
});

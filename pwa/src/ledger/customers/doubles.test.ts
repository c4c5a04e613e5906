import { expect, test } from 'vitest';
import { likelyDoubles } from './doubles';

const isDouble = (a, b) => likelyDoubles({ name: a, phone: '' }, [{ name: b, phone: '' }]).length > 0;

test.each([
  ['Mohan Lal', 'mohan  lal.'],
  ['Mohan Lal', 'Mohanlal'],
  ['Mohan Lal', 'मोहन लाल जी'],
  ['Sh. Mohan Lal', 'ਮੋਹਨ ਲਾਲ'],
  ['Verma Jyoti', 'ਜੋਤੀ ਵਰਮਾ'],
  ['Pooja Arora', 'पूजा अरोड़ा'],
  ['Ranbir', 'रणवीर'],
  ['Sourav Mondal', 'সৌরভ মণ্ডল'],
  ['Bijay Mohanty', 'ବିଜୟ ମହାନ୍ତି'],
  ['Mohammad Salim', 'محمد سلیم'],
])('%s may be %s', (a, b) => {
  expect([isDouble(a, b), isDouble(b, a)]).toEqual([true, true]);
});

test.each([
  ['Mohan Lal', 'Sohan Lal'],
  ['Mohan Lal', 'Mohan'],
  ['Mohan Singh', 'ਮੀਨਾ ਸਿੰਘ'],
  ['Ram Singh Moga', 'Ram Singh Jagraon'],
  ['Mohammad Karim', 'محمد سلیم'],
  ['Shop 1', 'Shop 11'],
  ['Shri', 'Ji'],
  ['', ''],
])('%s is not %s', (a, b) => {
  expect(isDouble(a, b)).toBe(false);
});

test('the surest double comes first, and nobody is their own double or that of one who was merged away', () => {
  const people = [
    { id: 'son', name: 'Raju', phone: '9000000004 / 9000000005' },
    { id: 'namesake', name: 'Mohan Lal', phone: '' },
    { id: 'both', name: 'मोहन लाल', phone: '+91 90000 00005' },
    { id: 'merged', name: 'Mohan Lal', phone: '', mergedInto: 'both' },
    { id: 'self', name: 'Mohan Lal', phone: '09000000005' },
  ];
  expect(
    likelyDoubles(people[4], people).map(({ person, sameName, samePhone }) => [person.id, sameName, samePhone]),
  ).toEqual([
    ['both', true, true],
    ['namesake', true, false],
    ['son', false, true],
  ]);
});

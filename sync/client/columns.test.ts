import fc from 'fast-check';
import { expect, test } from 'vitest';
import contract from '../contract/columns.json';
import { columnsOf, isValid, readWireColumns, rowsOf, type Columns, type WireColumns } from './columns';

test("the contract's columns read as its rows", () => {
  expect(readWireColumns(contract.columns)).toStrictEqual(contract.rows);
});

test('any rows come back from their columns as they were, whatever fields each has or lacks', () => {
  const value = fc.oneof(fc.constantFrom('', 'a', 0, false), fc.integer(), fc.array(fc.string()));
  const row = fc.dictionary(fc.constantFrom('note', 'mode', 'history', 'newField'), value, { noNullPrototype: true });
  const property = fc.property(fc.array(row, { minLength: 1 }), (some) => {
    const rows = some.map((fields, id) => ({ id, ...fields }));
    const columns = JSON.parse(JSON.stringify(columnsOf(rows, ['id']))) as Columns;
    expect(isValid(columns)).toBe(true);
    expect(rowsOf(columns)).toStrictEqual(rows);
    expect(rowsOf(columns, [rows.length - 1])).toStrictEqual(rows.slice(-1));
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test('packed instants read as any instants of any year are written', () => {
  const instant = fc.date({ min: new Date('0001-01-01'), max: new Date('9999-12-30'), noInvalidDate: true });
  const property = fc.property(instant, fc.array(fc.nat(9_000_000), { maxLength: 9 }), (first, steps) => {
    const instants = [first.getTime(), ...steps];
    let at = 0;
    const rows = instants.map((tx) => ({ at: new Date((at += tx)).toISOString() }));
    expect(readWireColumns({ count: rows.length, fields: { at: { instants } } })).toEqual(rows);
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

test.each<[string, object]>([
  ['a list that is too short', { mode: { values: ['cash', 'upi'] } }],
  ['a pick of nothing', { mode: { values: ['cash', 'upi'], picks: [0, 2, 1] } }],
  ['too few picks', { mode: { values: ['cash', 'upi'], picks: [0, 1] } }],
  ['a form that this app does not know', { mode: { runs: [3] } }],
  ['ids that are not base64', { id: { ids: '?' } }],
  ['an instant that is none', { createdAt: { instants: [0, 'x', 0] } }],
])('columns with %s give no rows at all', (_, fields) => {
  const { count, fields: sound } = contract.columns;
  expect(readWireColumns({ count, fields: { ...sound, ...fields } } as WireColumns)).toBe(null);
});

test('a count that no column bears out gives no rows', () => {
  expect(readWireColumns({ count: 1e9, fields: { mode: { values: ['cash'] } } })).toBe(null);
});

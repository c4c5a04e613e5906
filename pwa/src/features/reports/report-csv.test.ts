import { expect, test } from 'vitest';
import { dotted } from '../../ledger/text';
import { reportCsv } from './report-csv';

test('a CSV has none of the unseen marks that a screen puts after Urdu text', () => {
  const paper = { shop: dotted(['سلیم', '03']), title: 'Dues', details: ['دودھ', '2026'], notes: [], tables: [] };
  expect(reportCsv(paper).replaceAll('"', '')).toBe('\ufeffسلیم · 03\r\nDues · دودھ · 2026\r\n\r\n');
});

import { expect, test } from 'vitest';
import { deviceWith, entryRow } from '../testing/device';
import { keptPageKeys } from './kept-pages';

test('the pages of distant months are found without listing those between them', async () => {
  const months = ['2016-12', '2017-01', '2019-05', '2022-08', '2026-04'];
  const { book } = await deviceWith(months.map((month, number) => entryRow(number, { date: `${month}-01` })));
  const [{ core }, listed] = [book.db, []];
  const pages = core.table('pages');
  const query = (request) => pages.query(request).then((found) => (listed.push(...found.result), found));
  const { table } = core;
  core.table = (name) => (name === 'pages' ? { ...pages, query } : table(name));

  const keys = await book.read((tables) => keptPageKeys(tables, ['2016-12', '2017-01', '2020-01', '2026-04']));
  expect(keys.map((key) => key.slice(0, 7))).toEqual(['2016-12', '2017-01', '2026-04']);
  expect(listed).toEqual(keys);
});

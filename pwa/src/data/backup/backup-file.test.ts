import { expect, test } from 'vitest';
import vectors from '../../../../sync/contract/backup-cells.json';
import { ASHA, CUSTOMERS, deviceWith, entryRow, TestDevice } from '../testing/device';
import { guard } from './cells';
import { writeBackup } from './write-backup';

const linesOf = async ({ content }) => (await content.text()).split('\r\n');

test.each(vectors)('$text is written as the server writes it', ({ text, cell }) => {
  expect(guard(text)).toBe(cell);
});

test('a field that this app does not know is kept in More', async () => {
  const device = await deviceWith([entryRow(1, { pledge: { grams: 5 } })]);
  const lines = await linesOf(await writeBackup(device.book));
  expect(lines.find((line) => line.startsWith('entry'))).toContain(`${ASHA},"{""pledge"":{""grams"":5}}",,k`);
  expect(lines[1]).toMatch(/^customer,,Asha,,,1\.00,/);
});

test('a copy that is still filling says so, and shows no balance', async () => {
  const device = new TestDevice();
  await device.sync({
    rows: { customer: CUSTOMERS, entry: [entryRow(1)] },
    filling: { done: 4, total: 9 },
    balances: [],
  });
  const backup = await writeBackup(device.book);
  expect(backup.copy.partial).toBe(true);
  expect((await linesOf(backup))[1]).toMatch(/^customer,,Asha,,,,,/);
});

import { expect } from 'vitest';
import { auditCopy } from '../../../pwa/src/data/sync/audit';
import { readReports } from '../../../pwa/src/data/reports/saved-reports';
import { forgetting, keeping } from '../actions/reports';
import { test } from './scenario';

const closing = (id, countedPaise) =>
  keeping(id, { purpose: 'dayClose', date: '2022-03-01', countedPaise, expectedPaise: -500 });

test('two phones that close one day offline keep both counts, in one order, and either can take one back', async ({
  scenario,
}) => {
  const { a, b, world } = scenario;
  const [first, second] = [world.random.id(), world.random.id()];
  const counts = async (device) => (await device.book.read(readReports)).map(({ countedPaise }) => countedPaise);
  await scenario.save(a, closing(first, 0));
  await scenario.save(b, closing(second, 120_000));
  await scenario.syncUnheard(a);
  await scenario.sync(b, a);
  expect((await counts(a)).toSorted()).toEqual([0, 120_000]);
  expect(await counts(b)).toEqual(await counts(a));

  await scenario.save(a, forgetting(second));
  await scenario.save(b, forgetting(second));
  await scenario.settle();
  expect([await counts(a), await counts(b)]).toEqual([[0], [0]]);
  expect(world.shop.rows.report.get(second).history).toHaveLength(1);

  const request = { protocol: 1, nonce: 'n', shopId: world.shop.owner.shopId, kinds: ['report'], checksums: 1 };
  const { checksums } = JSON.parse((await world.shop.send('POST', '/sync', request)).text);
  expect(checksums.report).toMatch(/^2:/);
  expect(await world.timeline.until(auditCopy(a.book))).toMatchObject(checksums);
});

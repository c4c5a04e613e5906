import { expect, test } from 'vitest';
import { save } from '../store/queue';
import { deviceWith, idNumbered } from '../testing/device';
import { retryAttention } from './answers';
import { readAttention } from './attention';

test('a refused change of a kind that only a newer app knows keeps its card, and is never sent as another', async () => {
  const device = await deviceWith();
  const args = { id: idNumbered(7), fields: { type: 'income', amountPaise: 500, category: 'General' } };
  const mutation = { id: idNumbered(8), name: 'voucher.add', v: 1, at: '2026-04-10T04:00:00.000Z', args };
  await device.book.write(({ outbox }) => outbox.add({ kind: 'voucher', rowId: args.id, mutation }));
  await device.sync({ receipts: [{ id: mutation.id, outcome: 'refused', code: 'bad_value' }] });

  const retrying = save(device.book, (tx) => retryAttention(tx, mutation.id));
  await expect(retrying).rejects.toMatchObject({ code: 'unknown_mutation' });
  expect(await device.book.read(readAttention)).toMatchObject([{ kind: 'voucher', typed: args.fields, current: null }]);
});

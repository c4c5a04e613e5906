// A device for tests: the real book and sync client, on an in-memory IndexedDB, talking to replies that a test writes.
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { SyncClient } from '../../../../sync/client/client';
import { systemClock } from '../../../../sync/client/clock';
import type { HttpReply } from '../../../../sync/client/ports';
import type { Page, SyncRequest } from '../../../../sync/client/wire';
import { CUSTOMER, type Customer } from '../../ledger/kinds/customer';
import type { Entry } from '../../ledger/kinds/entry';
import { syncStoreOf } from '../sync/sync-store';
import { Book } from '../store/book';
import type { User } from '../store/user';
import './quick-clone';

export const idNumbered = (number: number) => `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

export const [SHOP, ASHA, BALU, CHARAN] = [1, 2, 3, 4].map(idNumbered) as [string, string, string, string];

const ORIGIN = { createdAt: '2026-04-01T04:30:00.000Z', createdBy: 'Owner' };

export function customerRow(id: string, name: string): Customer {
  return { ...CUSTOMER.defaults, id, name, ...ORIGIN };
}

export const CUSTOMERS = [customerRow(ASHA, 'Asha'), customerRow(BALU, 'Balu'), customerRow(CHARAN, 'Charan')];

export function entryRow(number: number, fields: Partial<Entry> = {}): Entry {
  const usual = { type: 'expense', amountPaise: 100, category: 'General', mode: 'credit', note: '' } as const;
  return {
    id: idNumbered(100 + number),
    customerId: ASHA,
    ...usual,
    date: '2026-04-01',
    deleted: false,
    ...ORIGIN,
    ...fields,
  };
}

/** A whole HTTP reply, or what differs from a reply at the head that applies everything and brings no rows. */
type Answer = HttpReply | Partial<Page> | { rewound: true };
type Server = (request: SyncRequest) => Answer | Promise<Answer>;

function replyTo(request: SyncRequest, answer: Answer, now: number): HttpReply {
  if ('status' in answer) return answer;
  const { protocol, nonce, shopId, kinds, mutations } = request;
  const usual = {
    head: { version: 1, stamp: 'first' },
    cursor: { version: 1, kinds },
    atHead: true,
    received: mutations.map(({ id }) => id),
    receipts: mutations.map(({ id }) => ({ id, outcome: 'applied' })),
  };
  const serverTime = new Date(now).toISOString();
  return { status: 200, text: JSON.stringify({ protocol, nonce, shopId, serverTime, ...usual, ...answer }) };
}

export class TestDevice {
  now = Date.parse('2026-04-10T05:00:00.000Z');
  readonly book: Book;
  readonly requests: SyncRequest[] = [];
  readonly client: SyncClient;
  server: Server = () => ({});

  /** Given another device, it is a second tab of that one, or that one started again. */
  constructor(sameStorageAs?: TestDevice, shopId = SHOP) {
    let ids = 1000;
    const own = { indexedDB: new IDBFactory(), IDBKeyRange, now: () => this.now, newId: () => idNumbered(ids++) };
    this.book = new Book(shopId, sameStorageAs?.book.environment ?? own);
    const exchange = async (body: string) => {
      const request = JSON.parse(body) as SyncRequest;
      this.requests.push(request);
      return replyTo(request, await this.server(request), this.now);
    };
    this.client = new SyncClient({
      store: syncStoreOf(this.book),
      transport: { exchange, handOver: exchange, nudge: () => Promise.reject(new Error('no nudge in these tests')) },
      clock: { ...systemClock, now: () => this.now },
      random: () => 0.5,
    });
  }

  /** One pass. The answers are given in turn, and after them the network is gone. */
  sync(...answers: (Answer | Server)[]) {
    this.server = (request) => {
      const answer = answers.shift();
      if (!answer) throw new TypeError('offline');
      return typeof answer === 'function' ? answer(request) : answer;
    };
    return this.client.sync();
  }
}

/** A device that has finished its first sync, with three customers and these entries. */
export async function deviceWith(entries: Entry[] = [], owner: Partial<User> = {}): Promise<TestDevice> {
  const device = new TestDevice();
  await device.book.claim({ name: 'Owner', businessName: 'Test Store', plan: 'free', ...owner } as User);
  await device.sync({ rows: { customer: CUSTOMERS, entry: entries }, checksums: {} });
  device.requests.length = 0;
  return device;
}

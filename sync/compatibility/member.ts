import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { randomUUID } from 'node:crypto';
import { FileSender } from '../../pwa/src/data/files/file-sender';
import { Book } from '../../pwa/src/data/store/book';
import { syncStoreOf } from '../../pwa/src/data/sync/sync-store';
import { copyIdOf, userFrom, type User } from '../../pwa/src/data/store/user';
import { SyncClient } from '../client/client';
import { systemClock } from '../client/clock';
import type { Reply, Route, Schema } from '../contract/api';
import type { Call, Server } from '../simulator/harness/server';

async function call(server: Server, route: string, body?: object, token = ''): Promise<Response> {
  const [method, path] = route.split(' ');
  const response = await fetch(`${server.url}/api${path}`, {
    method,
    headers: token ? { Authorization: `Bearer ${token}` } : {},
    body: body instanceof FormData ? body : JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${route}: ${await response.text()}`);
  return response;
}

/** Calls a route that needs no sign-in. */
export async function ask<R extends string>(server: Server, route: R, body?: object): Promise<Reply<R & Route>> {
  return (await (await call(server, route, body)).json()) as Reply<R & Route>;
}

/** Someone who is signed in to one shop of a real server. */
export class Member {
  readonly server: Server;
  readonly user: User;
  /** As the server answered it. */
  readonly signIn: Reply<'POST /auth/login'>;

  constructor(server: Server, signIn: Member['signIn']) {
    this.server = server;
    this.signIn = signIn;
    this.user = userFrom(signIn.user);
  }

  async invite(name: string, role: Schema<'StaffRole'>): Promise<Member> {
    const { code } = await this.json('POST /staff/invites', { name, role });
    const body = { code, id: randomUUID(), deviceName: `${name}'s phone` };
    return new Member(this.server, await ask(this.server, 'POST /auth/join', body));
  }

  async switchTo(shopId: string): Promise<Member> {
    return new Member(this.server, await this.json('POST /auth/switch', { shopId }));
  }

  call(route: string, body?: object): Promise<Response> {
    return call(this.server, route, body, this.signIn.token);
  }

  async json<R extends string>(route: R, body?: object): Promise<Reply<R & Route>> {
    return (await (await this.call(route, body)).json()) as Reply<R & Route>;
  }

  upload<R extends Route>(route: R, field: string, name: string, content: BlobPart) {
    const body = new FormData();
    body.set(field, new Blob([content]), name);
    return this.json(route, body);
  }

  /** The app's own storage and sync client, on a new device or on one that holds `storage`. */
  async phone(storage = new IDBFactory(), now = Date.now) {
    const book = new Book(copyIdOf(this.user), { indexedDB: storage, IDBKeyRange, now, newId: randomUUID });
    await book.claim(this.user);
    const sent: string[] = [];
    const post = (path: string) => (body: string) => {
      sent.push(body);
      return this.server.send({ method: 'POST', path, token: this.signIn.token, body });
    };
    const transport = {
      exchange: post('/sync'),
      handOver: post('/sync/handover'),
      nudge: () => Promise.reject(new Error('this phone waits for no nudge')),
    };
    const client = new SyncClient({ store: syncStoreOf(book), transport, clock: systemClock, random: Math.random });
    const send = (method: string, path: string, body: Call['body']) =>
      this.server.send({ method, path, token: this.signIn.token, body });
    const files = new FileSender(book, {
      transport: {
        askLacking: (body) => send('POST', '/files/lacking', body),
        put: (sha256, bytes) => send('PUT', `/files/${sha256}`, bytes),
      },
      clock: systemClock,
    });
    async function sync() {
      const outcome = await client.sync();
      if (outcome.result !== 'synced') throw new Error('the phone did not sync', { cause: outcome });
      await files.send();
    }
    /** A first sync whose network goes once it has the balances, and before it has every entry. */
    async function syncPartly() {
      const exchange = async (body: string) => {
        if ((await book.db.serverBalances.count()) > 0) throw new Error('the network has gone');
        return await transport.exchange(JSON.stringify({ ...(JSON.parse(body) as object), pageSize: 2 }));
      };
      await new SyncClient({ ...client.ports, transport: { ...transport, exchange } }).sync();
    }
    return { book, storage, sent, client, sync, syncPartly };
  }
}

export type Phone = Awaited<ReturnType<Member['phone']>>;

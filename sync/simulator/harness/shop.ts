import { randomUUID } from 'node:crypto';
import { userFrom, type User } from '../../../pwa/src/data/store/user';
import type { Head } from '../../client/wire';
import type { Reply } from '../../contract/api';
import { KINDS } from '../kinds';
import type { Contents } from '../model/files';
import type { Held, Mutation, Row, Rows, Stored } from '../model/rows';
import { People } from './people';
import type { Answer, Call, Server } from './server';

const READ_BOOK = `SELECT version::int, stamp, json_build_object(${KINDS.map(
  ({ name, table }) => `'${name}', (SELECT json_agg(t) FROM ${table} t WHERE shop_id = $1 AND version > $2)`,
).join()}) AS kinds,
  ARRAY(SELECT id::text FROM held WHERE shop_id = $1 ORDER BY version) AS waiting,
  (SELECT json_agg(t) FROM (
    SELECT id, member_id AS "memberId", sender, kind, is_offer AS "isOffer", convert_from(content, 'UTF8')::json AS content
    FROM held WHERE shop_id = $1 AND version > $2) t) AS held
  FROM shops WHERE shop_id = $1`;

const PASSWORD = 'not a secret';
/** Of that password. A stored hash carries its own cost, and at the real one a login is the dearest request of a case. */
const CHEAP_HASH = '$argon2id$v=19$m=8,t=1,p=1$c2FsdHNhbHQ$BXKqFfsbVe29zMhrQLP8waqotbX3dlITEXmOnotXK/U';

type HeldRecord = Omit<Held, 'rowId'> & { isOffer: boolean; content: Mutation };

function heldOf({ isOffer, content, ...held }: HeldRecord): Held {
  return { ...held, rowId: content.args.id ?? '', ...(isOffer ? { row: content.args } : { mutation: content }) };
}

/** A table's row, spelt as on the wire. */
function rowOf({ shop_id: _shop, version: _version, created_at, history, reminder_templates, ...columns }: Row): Row {
  const fields = Object.entries(columns).map(([name, value]) => [
    name.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase()),
    // A row leaves these out while they are zero.
    value === 0 && ['quantity_milli', 'rate_paise'].includes(name) ? '' : (value ?? ''),
  ]);
  const createdAt = new Date(String(created_at)).toISOString();
  return {
    ...(Object.fromEntries(fields) as Row),
    ...(reminder_templates as Row),
    createdAt,
    history: history ?? undefined,
  };
}

/** One shop on the server, and its book as read straight from the tables. */
export class Shop {
  readonly server: Server;
  readonly owner: User;
  head: Head = { version: 0, stamp: '' };
  readonly people: People;
  stored: Stored = { rows: {}, held: new Map() };
  /** The book at each head that it has had, by stamp. */
  readonly past = new Map<string, Rows>();
  /** Each is called when the head moves. */
  readonly listeners = new Set<() => void>();
  #token: string;

  static async open(server: Server): Promise<Shop> {
    const email = `${randomUUID()}@example.com`;
    const body = JSON.stringify({ name: 'Test Owner', email, password: PASSWORD });
    await server.send({ method: 'POST', path: '/auth/register', body });
    await server.database.query('UPDATE users SET password_hash = $1 WHERE email = $2', [CHEAP_HASH, email]);
    const { status, text } = await server.send({ method: 'POST', path: '/auth/login', body });
    if (status !== 200) throw new Error(`could not open a shop: ${text}`);
    const { token, user } = JSON.parse(text) as Reply<'POST /auth/login'>;
    const shop = new Shop(server, token, userFrom(user));
    await shop.read();
    return shop;
  }

  private constructor(server: Server, token: string, owner: User) {
    this.server = server;
    this.#token = token;
    this.owner = owner;
    this.people = new People(server, token, owner);
  }

  get rows(): Rows {
    return this.stored.rows;
  }

  signed(call: Call): Call {
    return { ...call, token: this.#token };
  }

  send(method: string, path: string, body?: object): Promise<Answer> {
    return this.server.send(this.signed({ method, path, body: JSON.stringify(body) }));
  }

  async restore(backup: Blob): Promise<unknown> {
    const body = new FormData();
    body.set('backupFile', backup);
    const headers = { Authorization: `Bearer ${this.#token}` };
    return (await fetch(`${this.server.url}/api/backup/restore`, { method: 'POST', headers, body })).json();
  }

  async readFiles(): Promise<Contents> {
    const sql = 'SELECT sha256, content FROM files WHERE shop_id = $1';
    const files = await this.server.database.query<{ sha256: string; content: Buffer }>(
      sql,
      [this.owner.shopId],
      'files',
    );
    return new Map(files.map(({ sha256, content }) => [sha256, content]));
  }

  /** Whom the journal names for each change. A decline is the owner's, under the id of what they declined. */
  readJournal(): Promise<{ id: string; memberId: string; name: string }[]> {
    const sql = `SELECT change_id AS id, user_id AS "memberId", actor AS name FROM journal
      WHERE shop_id = $1 AND refusal <> 'declined'`;
    return this.server.database.query(sql, [this.owner.shopId], 'journal');
  }

  /** The server times corrections by the real clock, so its records are made older instead. */
  async endCorrectionTime(): Promise<void> {
    await this.server.database.runWithoutTriggers(`
      UPDATE journal SET correctable_until = timezone('UTC', timezone('UTC', correctable_until) - interval '15 minutes')
      WHERE shop_id = '${this.owner.shopId}' AND correctable_until IS NOT NULL`);
  }

  /** Reads the rows above a version; by default, all of them. */
  async read(after = 0): Promise<void> {
    type Read = Head & { kinds: Record<string, Row[] | null>; waiting: string[]; held: HeldRecord[] | null };
    const [read] = await this.server.database.query<Read>(READ_BOOK, [this.owner.shopId, after], 'book');
    if (!read) throw new Error('the shop is gone');
    const rows: Rows = {};
    for (const { name } of KINDS) {
      const byId = (rows[name] = new Map(after > 0 ? this.rows[name] : []));
      for (const row of (read.kinds[name] ?? []).map(rowOf)) byId.set(row.id ?? '', row);
    }
    const fresh = new Map(read.held?.map((record) => [record.id, heldOf(record)]));
    this.stored = { rows, held: new Map(read.waiting.map((id) => [id, fresh.get(id) ?? this.stored.held.get(id)!])) };
    this.past.set(read.stamp, rows);
    if (read.stamp === this.head.stamp) return;
    this.head = { version: read.version, stamp: read.stamp };
    for (const listener of [...this.listeners]) listener();
  }
}

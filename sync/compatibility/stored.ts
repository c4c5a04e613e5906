// All that a server holds, with no list of tables or fields that could fall behind.
import pg from 'pg';
import { KINDS } from '../../pwa/src/ledger/kinds/kinds';
import { readWireColumns } from '../client/columns';
import type { Server } from '../simulator/harness/server';
import type { Member } from './member';

export async function tablesOf({ database }: Server): Promise<string[]> {
  const sql = `SELECT tablename AS name FROM pg_tables WHERE schemaname = 'public' AND tablename NOT LIKE 'river%'`;
  return (await database.query<{ name: string }>(sql)).map(({ name }) => name);
}

/** Gives a way back to now, for logins and books alike. The server is not to notice, so its own notes stay. */
export async function snapshotOf(server: Server): Promise<() => Promise<void>> {
  let statements = '';
  for (const table of await tablesOf(server)) {
    if (/_home$|^nightly_dumps$|^goose/.test(table)) continue;
    const sql = `SELECT coalesce(json_agg(t), '[]')::text AS rows FROM ${table} t`;
    const [copy] = await server.database.query<{ rows: string }>(sql);
    statements += `DELETE FROM ${table};
      INSERT INTO ${table} SELECT * FROM json_populate_recordset(NULL::${table}, ${pg.escapeLiteral(copy!.rows)});`;
  }
  return () => server.database.runWithoutTriggers(statements);
}

/** Every field of every row, as sync gives them, by kind and id. */
export async function rowsOf(member: Member): Promise<{ kind: string; row: { id?: string } }[]> {
  const request = { protocol: 1, shopId: member.user.shopId, kinds: KINDS };
  const { rows, columns } = await member.json('POST /sync', request);
  return [...KINDS].sort().flatMap((kind) => {
    const all = [...(rows?.[kind] ?? []), ...(columns?.[kind] ? readWireColumns(columns[kind])! : [])] as {
      id?: string;
    }[];
    return all.sort((a, b) => (a.id! < b.id! ? -1 : 1)).map((row) => ({ kind, row }));
  });
}

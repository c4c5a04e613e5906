import { readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import pg from 'pg';
import { withBahi } from '../books';
import { record } from '../figures';
import { runProgram } from '../program';
import { withScratch } from './install';
import { LOAD, typicalEntry, type Row } from './workload';

// The columns and the key of Bahi's entries, with none of its checks or other indexes.
const CREATE_TABLE = `CREATE TABLE plain (LIKE entries INCLUDING DEFAULTS, PRIMARY KEY (shop_id, id))`;

/** Each client writes for a shop of its own. The server makes the rows, so pgbench pays nothing to send them. */
function insert(entry: Row, rows: number): string {
  const columns = {
    customer_id: entry.customerId,
    amount_paise: entry.amountPaise,
    created_at: entry.createdAt,
    date: entry.date,
    deleted: entry.deleted,
    type: entry.type,
    category: entry.category,
    mode: entry.mode,
    note: entry.note,
    created_by: entry.createdBy,
  };
  // pgbench takes a colon for the start of a variable, even inside quotes.
  const literal = (value: unknown) =>
    `E'${String(value).replace(/['\\:]/g, (sign) => `\\x${sign.charCodeAt(0).toString(16)}`)}'`;
  return `INSERT INTO plain (shop_id, id, version, ${Object.keys(columns).join(', ')})
    SELECT (SELECT CAST(md5(:client_id) AS uuid)), gen_random_uuid(), 1, ${Object.values(columns).map(literal).join(', ')}
    ${rows > 1 ? `FROM generate_series(1, ${rows})` : ''};`;
}

async function ask(database: pg.Client, query: string): Promise<string> {
  const { rows } = await database.query<unknown[]>({ text: query, rowMode: 'array' });
  return String(rows[0]?.[0]);
}

async function measure(database: pg.Client, folder: string) {
  for (const setting of ['fsync', 'synchronous_commit']) {
    if ((await ask(database, `SHOW ${setting}`)) !== 'on') throw new Error(`PostgreSQL's ${setting} is not on.`);
  }
  const program = path.join(await ask(database, `SELECT setting FROM pg_config WHERE name = 'BINDIR'`), 'pgbench');
  const note = `pgbench: PostgreSQL ${(await ask(database, 'SHOW server_version')).split(' ')[0]}, with Bahi's settings.`;
  const connection = ['-h', database.host, '-p', `${database.port}`, '-U', 'bahi', 'bahi'];
  const script = path.join(folder, 'insert.sql');
  const entry = typicalEntry();
  await database.query(CREATE_TABLE);

  async function rate(figure: string, clients: number, rows: number) {
    await writeFile(script, insert(entry, rows));
    await database.query('TRUNCATE plain');
    const rates = [];
    let written = 0;
    for (const seconds of [LOAD.warmUpSeconds, ...Array<number>(LOAD.samples).fill(LOAD.sampleSeconds)]) {
      const load = ['-n', '-M', 'prepared', '-f', script, '-c', `${clients}`, '-j', '2', '-T', `${seconds}`];
      const output = await runProgram(program, [...load, ...connection]);
      rates.push(rows * Number(/^tps = ([\d.]+)/m.exec(output)?.[1]));
      written += rows * Number(/actually processed: (\d+)/.exec(output)?.[1]);
    }
    const stored = Number(await ask(database, 'SELECT count(*) FROM plain'));
    if (stored !== written) throw new Error(`pgbench counted ${written} rows, and the table holds ${stored}.`);
    record(figure, 'per-second', rates.slice(1), note);
  }
  // Single rows go first, as for Bahi, before the batches leave much to be written out.
  await rate('pgbench-single', LOAD.writers, 1);
  await rate('pgbench-batched', LOAD.pushers, LOAD.batchRows);
}

/** Bahi itself makes and runs the cluster, and then stands idle, so the settings and the socket cannot differ. */
export function pgbench(): Promise<void> {
  return withScratch(async (folder) => {
    const data = path.join(folder, 'data');
    await withBahi(async () => {
      const [, , , port, host] = (await readFile(path.join(data, 'postgres/postmaster.pid'), 'utf8')).split('\n');
      const database = new pg.Client({ host, port: Number(port), user: 'bahi', database: 'bahi', ssl: false });
      await database.connect();
      await measure(database, folder).finally(() => database.end());
    }, data);
  });
}

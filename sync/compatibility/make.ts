// Writes a release's files with bin/bahi and the app's own code. Usage: make.ts VERSION [--replace]
import { existsSync } from 'node:fs';
import { chmod, cp, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { writeBackup } from '../../pwa/src/data/backup/write-backup';
import type { SyncRequest } from '../client/wire';
import { startInbox, type Inbox } from '../simulator/harness/inbox';
import { Server, waitFor } from '../simulator/harness/server';
import { signInAtCounter } from './counter-phone';
import { emptyTablesIn, imageOf } from './device-image';
import { EXPECTED } from './expected';
import { lastingToken, makeCodesLast } from './lasting';
import { Owner } from './owner';
import { keepDairy, letPeopleIn } from './people';
import { filesIn, RELEASES } from './releases';
import { rowsOf, tablesOf } from './stored';
import { startGateway } from '../simulator/sms-gateway';
import { clockAt, GURPREET, KAVYA, keepBook, recordOffline } from './story';

/** No PostgreSQL reads the dump of a newer one. */
const OLDEST_POSTGRES = 15;

/** Takes every SMS and every email. */
async function startProvider(inbox: Inbox) {
  const { address } = await startGateway();
  return `--sms-provider android --sms-url http://${address} --sms-user example --sms-password example
    --smtp-url ${inbox.url} --mail-from bahi@example.com --public-url https://bahi.example
    --sms-shops all --alert-delay 0s --quiet-hours 0-0`.split(/\s+/);
}

function refuseEmpty(where: string, tables: string[]): void {
  if (tables.length > 0)
    throw new Error(`the story must put a row in each table of the ${where}: ${tables.join(', ')}`);
}

async function dumpTo(file: string, server: Server): Promise<void> {
  const { database } = server;
  const busy = `SELECT FROM alerts WHERE outcome <> 'sent' AND reminder_date IS NULL
    UNION ALL SELECT FROM river_job WHERE state IN ('available', 'running')`;
  await waitFor('the alerts to be sent', async () => (await database.query(busy)).length === 0);
  // River notes the name of the machine, and a failure may note its ports.
  await database.query(`UPDATE river_job SET attempted_by = NULL, errors = NULL`);
  await makeCodesLast(server);
  const empty = [];
  for (const table of await tablesOf(server)) {
    if ((await database.query(`SELECT FROM ${table}`)).length === 0) empty.push(table);
  }
  refuseEmpty('server', empty);
  await server.whileStopped(() => server.run('backup', file));
  await chmod(file, 0o644);
}

const writeJson = (file: string, value: object) => writeFile(file, `${JSON.stringify(value, null, 2)}\n`);

const writeList = (file: string, items: object[]) =>
  writeFile(file, `[\n${items.map((item) => JSON.stringify(item)).join(',\n')}\n]\n`);

const writeBody = async (file: string, body: Response | Blob) => writeFile(file, Buffer.from(await body.arrayBuffer()));

async function writeFiles(folder: string, server: Server, inbox: Inbox, dumpDir: string): Promise<void> {
  const [postgres] = await server.database.query<{ server_version: string }>('SHOW server_version');
  if (parseInt(postgres?.server_version ?? '') !== OLDEST_POSTGRES) {
    throw new Error(`set BAHI_POSTGRES_BIN to the folder of PostgreSQL ${OLDEST_POSTGRES}'s programs`);
  }
  const files = filesIn(folder);
  const owner = await Owner.register(server);
  const loggedOut = await Owner.signIn(server);
  const phone = await owner.phone(undefined, clockAt(0));
  const entries = await keepBook(owner, phone);
  const { owner: ofDairy, ...staff } = await keepDairy(owner, phone.storage);
  const handedOut = await letPeopleIn(owner, inbox);
  await phone.sync();
  await writeBody(files.backup, await owner.call('GET /backup/backup'));
  await writeBody(files.fullBackup, await owner.call('GET /backup/full'));
  await writeList(files.rows, await rowsOf(owner));
  await dumpTo(files.dump, server);

  const [login] = await server.database.query<{ key: string }>(
    'SELECT revocation_key AS key FROM users WHERE id = $1',
    [owner.user.id],
  );
  await writeJson(files.handedOut, {
    ...handedOut,
    shops: { kirana: owner.user.shopId, dairy: ofDairy.user.shopId },
    loggedOutToken: await lastingToken(server, loggedOut.signIn.token),
    revocationKey: login?.key,
  });

  // The dump still has both links. The phone learns that one was stopped, and the file that both were.
  await owner.call(`DELETE /links/${GURPREET}`);
  await writeJson(files.localStorage, await signInAtCounter(phone, { owner, ofDairy, loggedOut, ...staff }));
  await owner.call(`DELETE /links/${KAVYA}`);
  await server.whileStopped(() => cp(path.join(dumpDir, 'revocations.txt'), files.revocations));
  await chmod(files.revocations, 0o644);

  await recordOffline(phone, entries);
  refuseEmpty('device', await emptyTablesIn(phone.storage));
  await writeFile(files.device, await imageOf(phone.storage));
  await writeBody(files.deviceBackup, (await writeBackup(phone.book)).content);
  phone.sent.length = 0;
  await phone.sync();
  const batch = JSON.parse(phone.sent[0] ?? '') as SyncRequest;
  const requests = [];
  for (const mutation of batch.mutations) {
    const sql = `SELECT encode(digest, 'hex') AS digest FROM journal WHERE change_id = $1 AND digest IS NOT NULL`;
    const [receipt] = await server.database.query<{ digest: string }>(sql, [mutation.id]);
    if (!receipt) throw new Error(`${mutation.name} got no receipt`);
    requests.push({ digest: receipt.digest, request: { ...batch, mutations: [mutation] } });
  }
  await writeList(files.requests, requests);
  await writeJson(files.expected, EXPECTED);
}

async function make([version = '', choice = '']: string[]): Promise<void> {
  if (!/^\d[\w.-]*$/.test(version) || !['', '--replace'].includes(choice)) {
    throw new Error('give a version, such as 1.2.0, and perhaps --replace');
  }
  const release = path.join(RELEASES, version);
  if (existsSync(release) && !choice) {
    throw new Error(`${version} has its files already. If it has not been released, add --replace`);
  }
  const inbox = await startInbox();
  const scratch = await mkdtemp(path.join(tmpdir(), 'bahi-release-'));
  const [draft, dumpDir] = [path.join(scratch, 'files'), path.join(scratch, 'dumps')];
  await mkdir(draft);
  const server = await Server.start({ flags: [...(await startProvider(inbox)), '--dump-dir', dumpDir] });
  try {
    await writeFiles(draft, server, inbox, dumpDir);
    await rm(release, { recursive: true, force: true });
    await cp(draft, release, { recursive: true });
    console.log(`Wrote ${path.relative('.', release)}`);
  } finally {
    await server.stop();
    inbox.stop();
    await rm(scratch, { recursive: true });
  }
}

await make(process.argv.slice(2)).catch((error: Error) => {
  console.error(error.cause ? error : error.message);
  process.exitCode = 1;
});
// The app's timers would keep it alive.
process.exit();

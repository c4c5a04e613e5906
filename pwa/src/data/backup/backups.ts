import limits from '../../../../sync/contract/limits.json';
import type { Reply, Schema } from '../../../../sync/contract/api';
import { BahiError, errorCode, type ErrorCode } from '../../ledger/bahi-error';
import { signedIn } from '../account/credentials';
import { call, download } from '../http/http';
import { currentBook } from '../store/open-book';
import { readBacklog } from '../sync/read-backlog';
import { syncNow } from '../sync/start-sync';
import type { DeviceCopy } from './backup-file';
import { writeBackup } from './write-backup';

/** `leftOut` counts this device's changes that the file lacks. `copy` is null when the server wrote it. */
export type Backup = { file: File; copy: DeviceCopy | null; leftOut: number };

export type Restored = Reply<'POST /backup/restore'>;
export type Difference = Schema<'RestoreDifference'>;
export type NewCustomer = Restored['newCustomers'][number];
export type BackupFault = Schema<'BackupFault'>;

const SERVER_OUT_OF_REACH = new Set<ErrorCode>(['offline', 'timeout', 'bad_reply', 'unavailable', 'busy']);

const asFile = (content: Blob) => new File([content], 'backup.csv', { type: 'text/csv' });

export async function backUpThisDevice(): Promise<Backup> {
  const { content, copy } = await writeBackup(currentBook());
  return { file: asFile(content), copy, leftOut: copy.leftOut };
}

/** Takes the server's backup, unless the server is out of reach or this device has what the server lacks. */
export async function backUp(): Promise<Backup> {
  const backlog = await currentBook()
    .read(readBacklog)
    .catch(() => null); // broken storage is when the server's backup is needed most
  const { complete = false, waiting = 0, attention = 0, recovering = false } = backlog ?? {};
  if (complete && (waiting > 0 || recovering)) return backUpThisDevice();
  try {
    const content = await download(signedIn({ route: 'GET /backup/backup' }), 'text/csv');
    return { file: asFile(content), copy: null, leftOut: waiting + attention };
  } catch (error) {
    if (SERVER_OUT_OF_REACH.has(errorCode(error))) return backUpThisDevice();
    throw error;
  }
}

export async function restore(file: Blob, { dryRun }: { dryRun: boolean }): Promise<Restored> {
  if (file.size > limits.backupBytes) throw new BahiError('too_large');
  const form = new FormData();
  form.set('dryRun', String(dryRun));
  form.set('backupFile', file);
  // A minute, and time for the file at ten kilobytes a second.
  const request = signedIn({ route: 'POST /backup/restore', body: form, timeoutMs: 60_000 + file.size / 10 });
  try {
    return await call(request, (answer) => answer.counts && answer.backup);
  } finally {
    // Even a restore whose answer was lost may have happened.
    if (!dryRun) syncNow();
  }
}

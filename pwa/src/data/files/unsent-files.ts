// The files that the server is not known to hold. The list is in the book, so that a Save adds to it in its own commit.
import type { ErrorCode } from '../../ledger/bahi-error';
import { groupBy } from '../../ledger/maps';
import { readOverlay } from '../store/overlay';
import { readMeta, writeMeta, type Tables, type UnsentFile } from '../store/tables';

const NONE: readonly UnsentFile[] = [];

export async function readUnsentFiles(tables: Tables): Promise<readonly UnsentFile[]> {
  return (await readMeta(tables, 'unsentFiles')) ?? NONE;
}

export async function changeUnsentFiles(tables: Tables, change: (file: UnsentFile) => UnsentFile | null) {
  const unsent = await readUnsentFiles(tables);
  const changed = unsent.map(change);
  if (changed.every((file, index) => file === unsent[index])) return;
  await writeMeta(
    tables,
    'unsentFiles',
    changed.filter((file) => file !== null),
  );
}

export async function addUnsentFiles(tables: Tables, files: readonly UnsentFile[]): Promise<void> {
  const unsent = await readUnsentFiles(tables);
  const isListed = ({ sha256, rowId }: UnsentFile) =>
    unsent.some((file) => file.sha256 === sha256 && (!rowId || file.rowId === rowId));
  const fresh = files.filter((file) => !isListed(file));
  if (fresh.length > 0) await writeMeta(tables, 'unsentFiles', [...unsent, ...fresh]);
}

/** The files that the server will not take for one reason. */
export type FileRefusal = { code: ErrorCode; hashes: string[] };

export async function readFileRefusals(tables: Tables): Promise<FileRefusal[]> {
  const refused = (await readUnsentFiles(tables)).filter(({ refusal }) => refusal);
  return Array.from(
    groupBy(refused, ({ refusal }) => refusal!.code),
    ([code, files]) => ({ code, hashes: [...new Set(files.map(({ sha256 }) => sha256))] }),
  );
}

/** A photo is one thing to its owner, so its bytes count only once its row has left the outbox's count. */
export async function countWaitingFiles(tables: Tables): Promise<number> {
  const waiting = (await readUnsentFiles(tables)).filter(({ refusal }) => !refusal);
  if (waiting.length === 0) return 0;
  const { unsentRows } = await readOverlay(tables);
  return waiting.filter(({ rowId = '' }) => !unsentRows.has(rowId)).length;
}

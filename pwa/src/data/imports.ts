import type { Reply, Schema } from '../../../sync/contract/api';
import { BahiError } from '../ledger/bahi-error';
import { signedIn } from './account/credentials';
import { call, type Call } from './http/http';
import { upload } from './http/upload';
import { syncNow } from './sync/start-sync';

// Amounts here are in rupees, and only for showing.

export type Mapping = Required<Schema<'ImportMapping'>>;
export type Layout = Schema<'ImportLayout'>;
export type Column = Layout['columns'][number];
export type ImportQuestion = Schema<'ImportQuestion'>;
export type Place = Pick<ImportQuestion, 'sheet' | 'row'>;
export type Choice = ImportQuestion['choices'][number];
export type Outcome = NonNullable<ImportQuestion['ifTyped']>;
export type Report = Schema<'ImportReport'>;
export type AccountBalance = Report['balances'][number];
export type PastImport = Schema<'Import'>;
export type Undone = Reply<'POST /imports/{id}/undo'>;

/** It has a report unless a question is open. */
export type Reading = Schema<'ImportRefusal'> & { report?: Report };

/** `share` is null when it is not known. */
export type ImportProgress = { step: 'sending' | 'reading' | 'posting'; share: number | null };

/** An answer to a kind of question, which asks about each of its rows apart. */
export const ONE_BY_ONE = 'each';

export function answerTo({ id, kind, answer }: ImportQuestion, answers: Mapping['answers']): string | undefined {
  return answers[id] ?? (answers[kind] === ONE_BY_ONE ? undefined : answers[kind]) ?? answer;
}

const MAX_BYTES = 256 * 2 ** 20;
const COPY_UP_TO_BYTES = 32 * 2 ** 20;
const POLL_MS = 700;

/** A copy stays as it was previewed, and can still be sent after Android has let go of the original. */
export async function holdFile(file: File): Promise<File> {
  if (file.size > MAX_BYTES) throw new BahiError('too_large');
  return file.size > COPY_UP_TO_BYTES ? file : new File([await file.arrayBuffer()], file.name);
}

export function importRequest<R extends 'POST /import' | 'POST /items/import'>(
  route: R,
  file: File,
  mapping: object,
  dryRun: boolean,
) {
  const body = new FormData();
  body.set('dryRun', String(dryRun));
  body.set('mapping', JSON.stringify(mapping));
  body.set('file', file);
  // Two minutes, and time for the file at ten kilobytes a second.
  return { ...signedIn({ route } as Call<R>), body, timeoutMs: 120_000 + file.size / 10 };
}

type Sending = { dryRun: boolean; onProgress: (progress: ImportProgress) => void; signal?: AbortSignal };

export async function importFile(
  file: File,
  mapping: Mapping,
  { dryRun, onProgress, signal }: Sending,
): Promise<Reading> {
  const answered = new AbortController();
  function onSent(share: number) {
    onProgress(share < 1 ? { step: 'sending', share } : { step: 'reading', share: null });
    if (share === 1) void followServer(onProgress, answered.signal);
  }
  try {
    const request = importRequest('POST /import', file, mapping, dryRun);
    const report = await upload(request, ({ balances }) => balances, { onSent, signal });
    return { layout: report.layout, questions: report.questions, report };
  } catch (error) {
    if (error instanceof BahiError && error.code === 'import_unclear' && error.details) return error.details as Reading;
    throw error;
  } finally {
    answered.abort();
    // Even an import whose answer was lost may have happened.
    if (!dryRun) syncNow();
  }
}

async function followServer(onProgress: Sending['onProgress'], answered: AbortSignal) {
  for (;;) {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    if (answered.aborted) return;
    // A failure here costs only the bar's movement.
    const answer = await call(signedIn({ route: 'GET /import/progress' }), Boolean).catch(() => null);
    if (answer?.progress && !answered.aborted) {
      const { step, done, total } = answer.progress;
      onProgress({ step, share: done > 0 ? done / total : null });
    }
  }
}

export function listImports(): Promise<PastImport[]> {
  return call(signedIn({ route: 'GET /imports' }), Array.isArray);
}

export function previewUndo({ id, entries }: PastImport): Promise<Reply<'GET /imports/{id}/undo'>> {
  const request = signedIn({ route: 'GET /imports/{id}/undo', id, timeoutMs: 60_000 + entries });
  return call(request, (answer) => 'closedDays' in answer);
}

export async function undoImport({ id, entries }: PastImport): Promise<Undone> {
  try {
    const request = signedIn({ route: 'POST /imports/{id}/undo', id, timeoutMs: 60_000 + entries });
    return await call(request, (answer) => 'entriesDeleted' in answer);
  } finally {
    syncNow();
  }
}

import { BahiError } from '../ledger/bahi-error';
import type { CustomerKind } from '../ledger/kinds/customer';
import type { EntryType } from '../ledger/kinds/entry';
import { signedIn } from './account/credentials';
import { call } from './http/http';
import { upload } from './http/upload';
import { syncNow } from './sync/start-sync';

// The shapes of the OpenAPI document's import routes. Amounts are in rupees, and only for showing.

/** What the owner has said about a file: roles by column, and answers by a question's id or kind. */
export type Mapping = { columns: Record<number, string>; answers: Record<string, string> };

export type Column = { index: number; heading: string; role: string; samples: string[] };
/** `name` is that of a layout which the server knows. */
export type Layout = {
  kind: 'entries' | 'ledger' | 'cashBook' | 'balances' | 'contacts';
  name?: string;
  columns: Column[];
};
export type Place = { sheet?: string; row?: number };

/** The entries that an answer makes, the balances that it ends with, or about how much it brings. */
export type Outcome = {
  about?: number;
  adds?: { given: number; received: number };
  leaves?: { toCollect: number; toPay: number; each?: number[] };
};
export type Choice = Outcome & { value: string; label?: string };

/** An answer to a kind of question, which asks about each of its rows apart. */
export const ONE_BY_ONE = 'each';

/** It stands for `count` rows with one cause, and has the details of the first. */
export type ImportQuestion = Place & {
  id: string;
  kind: string;
  message: string;
  column?: string;
  value?: string;
  other?: string;
  name?: string;
  inFile?: number;
  found?: number;
  count: number;
  divisible?: boolean;
  choices: Choice[];
  typed?: boolean;
  ifTyped?: Outcome;
  answer?: string;
};

export type AccountBalance = {
  customerId: string | null;
  name: string;
  phone: string;
  kind: CustomerKind;
  isNew: boolean;
  entriesAdded: number;
  balanceBefore: number;
  balanceDue: number;
};

export type Report = {
  layout: Layout;
  entriesAdded: number;
  entriesKnown: number;
  customersAdded: number;
  balances: AccountBalance[];
  sample: { date: string; name: string; type: EntryType; amount: number; note: string }[];
  notices: (Place & { kind: string; count: number })[];
  proofs: { kind: 'closing' | 'total' | 'running'; agreed: number; differed: number }[];
};

/** It has a report unless a question is open. */
export type Reading = { layout?: Layout; questions: ImportQuestion[]; report?: Report };

/** `share` is null when it is not known. */
export type ImportProgress = { step: 'sending' | 'reading' | 'posting'; share: number | null };

export type PastImport = {
  id: string;
  fileName: string;
  entries: number;
  customers: number;
  createdAt: string;
  undone: boolean;
};

export type Undone = { entriesDeleted: number; entriesLeft: number; entriesShared: number };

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

type Sending = { dryRun: boolean; onProgress: (progress: ImportProgress) => void; signal?: AbortSignal };

export async function importFile(
  file: File,
  mapping: Mapping,
  { dryRun, onProgress, signal }: Sending,
): Promise<Reading> {
  const body = new FormData();
  body.set('dryRun', String(dryRun));
  body.set('mapping', JSON.stringify(mapping));
  body.set('file', file);
  const answered = new AbortController();
  function onSent(share: number) {
    onProgress(share < 1 ? { step: 'sending', share } : { step: 'reading', share: null });
    if (share === 1) void followServer(onProgress, answered.signal);
  }
  try {
    // Two minutes, and time for the file at ten kilobytes a second.
    const request = { ...signedIn('POST', '/import'), body, timeoutMs: 120_000 + file.size / 10 };
    const report = await upload<Report & Reading>(request, ({ balances }) => balances, { onSent, signal });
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
  type Answer = { progress: { step: 'reading' | 'posting'; done: number; total: number } | null };
  for (;;) {
    await new Promise((wake) => setTimeout(wake, POLL_MS));
    if (answered.aborted) return;
    // A failure here costs only the bar's movement.
    const answer = await call<Answer>(signedIn('GET', '/import/progress'), Boolean).catch(() => null);
    if (answer?.progress && !answered.aborted) {
      const { step, done, total } = answer.progress;
      onProgress({ step, share: done > 0 ? done / total : null });
    }
  }
}

export function listImports(): Promise<PastImport[]> {
  return call(signedIn('GET', '/imports'), Array.isArray);
}

export async function undoImport({ id, entries }: PastImport): Promise<Undone> {
  try {
    const request = { ...signedIn('POST', `/imports/${id}/undo`), timeoutMs: 60_000 + entries };
    return await call<Undone>(request, (answer) => 'entriesDeleted' in answer);
  } finally {
    syncNow();
  }
}

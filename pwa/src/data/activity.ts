// The shop's journal. It stays on the server, so this is the one list that needs the network.
import type { Meaning } from '../ledger/meaning';
import type { Entry, Fields, Report } from '../ledger/rows';
import { signedIn } from './credentials';
import { call } from './http';

export type ActivityEvent = {
  version: number;
  kind: string;
  action: string;
  actor: string;
  device: string;
  source: string;
  typedAt: string;
  arrivedAt: string;
  reason: string;
  /** The code with which a device's change was refused, or ''. */
  refusal: string;
  /** The fields that changed. `before` is null for a new row. */
  before: Fields | null;
  after: Fields | null;
  /** What the event is about, as the event left it. */
  customer: { id: string; name: string } | null;
  entry: (Pick<Entry, 'amountPaise' | 'date'> & { meaning: Meaning }) | null;
  invoice: { number: string; payablePaise: number; isCreditNote: boolean } | null;
  report: Pick<Report, 'purpose' | 'name' | 'date' | 'countedPaise'> | null;
};

export const ALL_ACTIVITY = { kind: '', action: '', source: '', device: '', customerId: '', from: '', to: '' };
export type ActivityFilter = typeof ALL_ACTIVITY;

const PAGE = 40;

/** The events that come after those in `shown`, newest first. */
export async function listActivity(filter: ActivityFilter, shown: ActivityEvent[]) {
  const cursor = String(shown.at(-1)?.version ?? '');
  const query = new URLSearchParams({ ...filter, cursor, limit: String(PAGE + 1) });
  const events = await call<ActivityEvent[]>(signedIn('GET', `/activity?${query}`), Array.isArray);
  return { events: [...shown, ...events.slice(0, PAGE)], hasMore: events.length > PAGE };
}

// The shop's journal, and what has happened to its login. Both stay on the server, so this is the one list that needs
// the network.
import type { Meaning } from '../../ledger/entries/meaning';
import type { Entry } from '../../ledger/kinds/entry';
import type { Report } from '../../ledger/kinds/report';
import type { Fields } from '../../ledger/kinds/rows';
import { signedIn } from '../account/credentials';
import { call } from '../http/http';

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

/** A sign-in, a sign-out, a code or a new password. `target` is the device that was signed out from another. */
export type AccountEvent = { id: string; at: string; action: string; device: string; target: string };

export type Activity = ActivityEvent | AccountEvent;

export const isOfAccount = (event: Activity): event is AccountEvent => 'target' in event;
export const timeOf = (event: Activity) => (isOfAccount(event) ? event.at : event.arrivedAt);

export const ALL_ACTIVITY = { kind: '', action: '', source: '', device: '', customerId: '', from: '', to: '' };
export type ActivityFilter = typeof ALL_ACTIVITY;

const PAGE = 40;

function listPage<T>(path: string, query: object, cursor: string | number = ''): Promise<T[]> {
  const search = new URLSearchParams({ ...query, cursor: String(cursor), limit: String(PAGE + 1) });
  return call<T[]>(signedIn('GET', `${path}?${search}`), Array.isArray);
}

/** The events that come after those in `shown`, newest first. */
export async function listActivity(filter: ActivityFilter, shown: Activity[]) {
  const { kind, action, source, customerId, ...shared } = filter;
  const withAccount = (kind === '' || kind === 'account') && !action && !source && !customerId;
  const lastOfBook = shown.findLast((event): event is ActivityEvent => !isOfAccount(event));
  const [ofBook, ofAccount] = await Promise.all([
    kind === 'account' ? [] : listPage<ActivityEvent>('/activity', filter, lastOfBook?.version),
    withAccount ? listPage<AccountEvent>('/auth/events', shared, shown.findLast(isOfAccount)?.id) : [],
  ]);
  const events = [...shown];
  // Each list keeps its own order, whatever the clocks did, or the next page would skip or repeat some of it.
  while (events.length < shown.length + PAGE) {
    const accountIsNext = ofAccount[0] && (!ofBook[0] || ofAccount[0].at >= ofBook[0].arrivedAt);
    const next = accountIsNext ? ofAccount.shift() : ofBook.shift();
    if (!next) break;
    events.push(next);
  }
  return { events, hasMore: ofBook.length + ofAccount.length > 0 };
}

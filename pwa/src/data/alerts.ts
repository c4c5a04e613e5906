// What the server sends to customers, and their links. None of it is in the device's book.
import { fetchRevocations, signedIn } from './account/credentials';
import { call } from './http/http';
import { currentBook } from './store/open-book';
import { amendOwner } from './account/owner';

export type Channel = 'sms' | 'email';

/** Which channels the server has a provider for, and the hours in India when it sends nothing. */
export type AlertSetup = Record<Channel, boolean> & {
  smsAllowed?: boolean;
  quietHours: { from: number; until: number };
  dailyCap: number;
};
export type AlertUsage = { sms: number; smsParts: number; emails: number };

export type AlertAttempt = {
  id: string;
  at: string;
  channel: Channel;
  about: 'entry' | 'reminder';
  outcome: 'waiting' | 'sending' | 'queued' | 'sent' | 'refused' | 'busy' | 'failed' | 'unknown' | 'skipped';
  /** A word of the server's, or a provider's codes. */
  reason: string;
  recipient: string;
  message: string;
  smsParts: number;
};

const SETUP_KEY = 'alertSetup';

function readAlerts() {
  return call<AlertSetup & { thisMonth: AlertUsage }>(signedIn('GET', '/alerts'), (answer) => answer.thisMonth);
}

export async function readAlertUsage(): Promise<AlertUsage> {
  return (await readAlerts()).thisMonth;
}

export async function readAlertSetup(): Promise<AlertSetup> {
  const { sms, smsAllowed, email, quietHours, dailyCap } = await readAlerts();
  const setup = { sms, smsAllowed, email, quietHours, dailyCap };
  try {
    localStorage.setItem(SETUP_KEY, JSON.stringify(setup));
  } catch {
    // It is only a hint for the next time offline.
  }
  return setup;
}

/** The server's last answer, which holds nothing of the shop's. */
export function lastAlertSetup(): AlertSetup | undefined {
  try {
    return (JSON.parse(localStorage.getItem(SETUP_KEY) ?? 'null') as AlertSetup | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Newest first. */
export function listAlertAttempts(customerId: string): Promise<AlertAttempt[]> {
  return call<AlertAttempt[]>(signedIn('GET', `/alerts/customer/${customerId}`), Array.isArray);
}

/** `url` is '' when there is no link. `invitation` is in the customer's language. */
export type CustomerLink = { url: string; invitation: string; showsNotes: boolean };

async function link(method: string, customerId: string, more = '', body?: object): Promise<CustomerLink> {
  const book = currentBook();
  const request = signedIn(method, `/links/${customerId}${more}`, body);
  const found = await call<CustomerLink>(request, (answer) => answer.invitation);
  // The note field says who can read it, also with no network.
  await amendOwner(book, ({ noteReaders = [] }) => ({
    noteReaders: [...noteReaders.filter((id) => id !== customerId), ...(found.showsNotes ? [customerId] : [])].sort(),
  })).catch(() => null);
  // A server that was not told its public address gives only a path.
  return { ...found, url: found.url && new URL(found.url, location.origin).href };
}

export const findLink = (customerId: string) => link('GET', customerId);
export const makeLink = (customerId: string) => link('PUT', customerId);
export const showNotesOnLink = (customerId: string, shown: boolean) =>
  link('PUT', customerId, '/notes', { shown }).finally(fetchRevocations);
export const revokeLink = (customerId: string) => link('DELETE', customerId).finally(fetchRevocations);

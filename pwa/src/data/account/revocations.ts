// The server's sealed notes of what was revoked in an account: sign-ins, links, passwords. This device keeps a copy,
// and hands it back to a server whose database has gone back in time. A note opens nothing, so it outlasts a logout.
import { call, type Credentials } from '../http/http';
import { limiter } from '../limiter';

const KEY = 'revocations';
const MOST_KEPT = 1000;
/** A route that needs no token takes only a small body. */
const NOTES_PER_REQUEST = 30;

/** `stamp` is what the server's replies carried when the notes were last compared. */
type Held = { stamp: string; notes: string[] };

const inTurn = limiter(1);

function held(): Held {
  const [stamp = '', ...notes] = localStorage.getItem(KEY)?.split(' ') ?? [];
  return { stamp, notes };
}

export function keepRevocations(notes: string[], stamp = ''): void {
  // Notes sort by their time, which is the order that they must be handed back in.
  const all = [...new Set([...held().notes, ...notes])].sort().slice(-MOST_KEPT);
  try {
    localStorage.setItem(KEY, [stamp, ...all].join(' '));
  } catch {
    // With storage full, the account's other devices still have them.
  }
}

async function send(notes: string[]): Promise<void> {
  for (let from = 0; from < notes.length; from += NOTES_PER_REQUEST) {
    const body = { notes: notes.slice(from, from + NOTES_PER_REQUEST) };
    await call({ route: 'POST /auth/revocations', body }, (answer) => answer.message);
  }
}

/** For a device with no token, which cannot ask what the server lacks. It never fails. */
export function handBackRevocations(): Promise<void> {
  return send(held().notes).catch(() => {});
}

/**
 * Takes the notes that this device lacks and hands back those that the server does, unless the server's `stamp` shows
 * that there are none. After a failure, the next reply's stamp brings it here again.
 */
export function compareRevocations(credentials: Credentials, stamp?: string): Promise<void> {
  const compare = async () => {
    if (stamp === held().stamp) return;
    const request = { route: 'GET /auth/revocations', credentials: { ...credentials, stamped: undefined } } as const;
    const theirs = new Set(await call(request, Array.isArray));
    await send(held().notes.filter((note) => !theirs.has(note)));
    keepRevocations([...theirs], stamp ?? 'unknown');
  };
  return inTurn(compare).catch(() => {});
}

// Sign-ins that were logged out here, until the server has heard of it. Only a stub of each token is kept, which can
// end its sign-in and open nothing. Plain http has no Web Crypto hashing, so the hash comes from a library.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { call } from '../http/http';

const KEY = 'endedSignIns';
const RETRY_MS = 30_000;

let retry: ReturnType<typeof setTimeout> | undefined;
/** With storage full, they last as long as this tab. */
let unstored: string[] = [];

const waiting = () => [...(localStorage.getItem(KEY)?.split(' ') ?? []), ...unstored];

function store(stubs: string[]): void {
  try {
    if (stubs.length > 0) localStorage.setItem(KEY, stubs.join(' '));
    else localStorage.removeItem(KEY);
    unstored = [];
  } catch {
    unstored = stubs;
  }
}

/** Ends a token's sign-in on the server: now, or at the next contact. */
export function endSignIn(token: string): void {
  const stub = token.replace(/[^.]*$/, (signature) => bytesToHex(sha256(utf8ToBytes(signature))));
  store([...waiting(), stub]);
  void sendEndedSignIns();
}

export async function sendEndedSignIns(): Promise<void> {
  try {
    for (const stub of new Set(waiting())) {
      const request = { route: 'POST /auth/late-logout', body: { stub } } as const;
      await call(request, (answer) => answer.message);
      store(waiting().filter((other) => other !== stub));
    }
  } catch {
    clearTimeout(retry);
    retry = setTimeout(() => void sendEndedSignIns(), RETRY_MS);
  }
}

// Plain http has no Web Crypto hashing, so the hash comes from a library.
import { sha256 } from '@noble/hashes/sha2.js';
import { bytesToHex, randomBytes, utf8ToBytes } from '@noble/hashes/utils.js';
import type { StoredPin } from './lock-state';

export const PIN_LENGTH = 4;
const FREE_MISSES = 4;
const FIRST_WAIT_MS = 30_000;
const LONGEST_WAIT_MS = 60 * 60 * 1000;

// No hash makes four digits hard to guess. It only keeps them from being read at a glance.
const hashOf = (salt: string, digits: string) => bytesToHex(sha256(utf8ToBytes(salt + digits)));

export function makePin(userId: string, digits: string): StoredPin {
  const salt = bytesToHex(randomBytes(16));
  return { userId, salt, hash: hashOf(salt, digits), misses: 0, waitUntil: 0 };
}

export function secondsToWait({ waitUntil }: StoredPin, now: number): number {
  const waitMs = waitUntil - now;
  // A wait longer than any we set means that the clock was corrected, which must not shut the owner out.
  return waitMs > 0 && waitMs <= LONGEST_WAIT_MS ? Math.ceil(waitMs / 1000) : 0;
}

/** Judges a guess, and gives the PIN as it should now be stored. Each miss after the first few doubles the wait. */
export function tryPin(pin: StoredPin, digits: string, now: number): { right: boolean; pin: StoredPin } {
  if (secondsToWait(pin, now) > 0) return { right: false, pin };
  if (hashOf(pin.salt, digits) === pin.hash) return { right: true, pin: { ...pin, misses: 0, waitUntil: 0 } };
  const waitMs = Math.min(LONGEST_WAIT_MS, FIRST_WAIT_MS * 2 ** (pin.misses - FREE_MISSES));
  const waitUntil = pin.misses < FREE_MISSES ? 0 : now + waitMs;
  return { right: false, pin: { ...pin, misses: pin.misses + 1, waitUntil } };
}

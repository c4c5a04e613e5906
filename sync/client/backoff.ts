const FIRST_MS = 1000;
const LONGEST_MS = 30_000;
const LONGEST_RETRY_AFTER_MS = 15 * 60_000;

/** Doubles with each failure. The jitter keeps phones that lost one tower from all returning at once. */
export function backoffMs(failures: number, random: () => number): number {
  const ceiling = Math.min(LONGEST_MS, FIRST_MS * 2 ** (failures - 1));
  return Math.round(ceiling * (0.5 + random() / 2));
}

/** Reads a Retry-After header, in seconds or as a date. It is capped, so that a stray one cannot stop sync for days. */
export function retryAfterMs(header: string | null | undefined, now: number): number | undefined {
  if (!header) return undefined;
  const ms = /^\d+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - now;
  return ms > 0 ? Math.min(ms, LONGEST_RETRY_AFTER_MS) : undefined;
}

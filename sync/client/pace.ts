import limits from '../contract/limits.json';

const SHORTEST_TIMEOUT_MS = 15_000;
const LONGEST_TIMEOUT_MS = 120_000;
const SMALLEST_PAGE = 100;

/**
 * Fits requests to the connection. With a fixed time limit and page size, a slow connection would never finish a page.
 */
export class Pace {
  timeoutMs = SHORTEST_TIMEOUT_MS;
  pageSize: number;
  #largestPage: number;

  constructor(largestPage = limits.maxPageSize) {
    this.#largestPage = largestPage;
    this.pageSize = Math.min(limits.usualPageSize, largestPage);
  }

  timedOut(): void {
    this.timeoutMs = Math.min(LONGEST_TIMEOUT_MS, this.timeoutMs * 2);
    this.pageSize = Math.min(this.pageSize, Math.max(SMALLEST_PAGE, Math.ceil(this.pageSize / 2)));
  }

  /** Only a reply that `wasFull` shows what the connection can carry, so only that makes a page larger than usual. */
  answered(tookMs: number, wasFull: boolean): void {
    this.timeoutMs = Math.min(LONGEST_TIMEOUT_MS, Math.max(SHORTEST_TIMEOUT_MS, 3 * tookMs));
    if (tookMs >= SHORTEST_TIMEOUT_MS / 4) return;
    const growth = wasFull && tookMs < SHORTEST_TIMEOUT_MS / 16 ? 4 : 2;
    const largest = wasFull ? this.#largestPage : Math.min(limits.usualPageSize, this.#largestPage);
    this.pageSize = Math.min(largest, this.pageSize * growth);
  }
}

const SHORTEST_TIMEOUT_MS = 15_000;
const LONGEST_TIMEOUT_MS = 120_000;
const USUAL_PAGE = 2500;
const SMALLEST_PAGE = 100;

/** Fits requests to the link. With a fixed time limit and page size, a slow connection would never finish a page. */
export class Pace {
  timeoutMs = SHORTEST_TIMEOUT_MS;
  pageSize: number;
  #largestPage: number;

  constructor(largestPage = USUAL_PAGE) {
    this.pageSize = this.#largestPage = largestPage;
  }

  timedOut(): void {
    this.timeoutMs = Math.min(LONGEST_TIMEOUT_MS, this.timeoutMs * 2);
    this.pageSize = Math.min(this.pageSize, Math.max(SMALLEST_PAGE, Math.ceil(this.pageSize / 2)));
  }

  answered(tookMs: number): void {
    this.timeoutMs = Math.min(LONGEST_TIMEOUT_MS, Math.max(SHORTEST_TIMEOUT_MS, 3 * tookMs));
    if (tookMs < SHORTEST_TIMEOUT_MS / 4) this.pageSize = Math.min(this.#largestPage, this.pageSize * 2);
  }
}

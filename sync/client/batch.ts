import limits from '../contract/limits.json';
import type { SyncFailure } from './failure';

const LARGEST = Math.max(limits.mutationsPerRequest, limits.offeredRowsPerRequest);
// Well under the server's limit, and under the megabyte at which common proxies stop.
const MAX_BYTES = limits.jsonBodyBytes / 4;
const STRIKES = 3;

/** The longest start of `items` that fits in a request, and never less than one item. */
export function takeBatch<T>(items: T[], count: number, content: (item: T) => object): T[] {
  const encoder = new TextEncoder();
  const batch: T[] = [];
  let bytes = 0;
  for (const item of items.slice(0, count)) {
    bytes += encoder.encode(JSON.stringify(content(item))).length;
    if (bytes > MAX_BYTES && batch.length > 0) break;
    batch.push(item);
  }
  return batch;
}

/**
 * How many items the next request may carry. A request that fails as a whole is halved until one item is left, and
 * then sent empty. If the empty one passes, that item is to blame, and the queue can go on without it.
 */
export class BatchSize {
  maxItems = LARGEST;
  #suspect: { key: string; code: string; strikes: number } | null = null;

  /** `keys` name what the failed request carried. Unless it `isCertain` to fail again, an item gets three tries. */
  failed(keys: string[], failure: SyncFailure, isCertain: boolean): void {
    const [key] = keys;
    if (key === undefined || !['rejected', 'crashed', 'timeout'].includes(failure.kind)) return;
    if (keys.length > 1) {
      this.maxItems = Math.ceil(keys.length / 2);
    } else if (failure.kind !== 'timeout') {
      const earlier = this.#suspect?.key === key ? this.#suspect.strikes : 0;
      const strikes = isCertain ? STRIKES : earlier + 1;
      this.#suspect = { key, code: failure.code ?? 'internal', strikes };
      this.maxItems = 0;
    }
  }

  /** Returns the item that is now known to be at fault, if there is one. */
  passed(): { key: string; code: string } | null {
    const wasEmpty = this.maxItems === 0;
    this.maxItems = wasEmpty ? 1 : Math.min(LARGEST, this.maxItems * 2);
    const suspect = this.#suspect;
    if (!wasEmpty || !suspect || suspect.strikes < STRIKES) return null;
    this.#suspect = null;
    return suspect;
  }
}

import { backoffMs } from './backoff';
import type { SyncClient } from './client';
import { within } from './clock';
import type { SyncFailure } from './failure';
import { FileLoop } from './file-loop';
import { readJson } from './reply';
import type { Head } from './wire';

/** What the last attempts showed about the server. */
export type Connection = {
  /** A pass has reached the head, and none has failed since. */
  caughtUp: boolean;
  /** Why the last pass failed, until a reply comes. */
  failure: SyncFailure | null;
  clockWrong: boolean;
};

export const NOT_CONNECTED_YET: Connection = { caughtUp: false, failure: null, clockWrong: false };

export type LoopOptions = {
  onConnection?: (connection: Connection) => void;
  /** The copy was handed over and emptied, and the loop has stopped. */
  onErased?: () => void;
  /** Whether to hold a nudge open. A hidden tab does not, since a browser allows a site few connections. */
  listens?: () => boolean;
};

const IDLE_MS = 5 * 60_000;
const IDLE_WITH_ITEMS_MS = 30_000;
/** A sign-in that has ended is still tried, since an order to erase may follow. */
const REFUSALS_BEFORE_IDLE = 5;
const NUDGE_TIMEOUT_MS = 35_000;
const SHORTEST_NUDGE_MS = 1000;
const WRONG_CLOCK_MS = 10 * 60_000;

/**
 * Keeps a book in sync until it is stopped or erased.
 *
 *     sync ── synced ────▶ idle until a wake, a nudge or the timer ──────────────────┐
 *      ▲  ├── overtaken ─▶ a short pause, for the other tab to finish ───────────────┤
 *      │  └── failed ────▶ Retry-After in full, then back off until a wake ──────────┤
 *      └─────────────────────────────────────────────────────────────────────────────┘
 */
export class SyncLoop {
  /** Resolves once the loop has stopped and its last step is stored. */
  readonly stopped: Promise<void>;
  #client: SyncClient;
  #options: LoopOptions;
  #files: FileLoop;
  #connection = NOT_CONNECTED_YET;
  #stop = new AbortController();
  #wake = new AbortController();
  #pass = new AbortController();
  #uselessNudges = 0;

  constructor(client: SyncClient, options: LoopOptions = {}) {
    this.#client = client;
    this.#options = options;
    this.#files = new FileLoop(client.ports, () => this.wake());
    this.stopped = this.#run().then(() => this.#files.interrupt());
  }

  /** Syncs now, or again as soon as the pass under way has ended. */
  wake(): void {
    this.#wake.abort();
  }

  /** Gives up a request under way and syncs now: one sent on a network that has since gone would hang. */
  restart(): void {
    this.#pass.abort();
    void this.#files.interrupt();
    this.wake();
  }

  stop(): Promise<void> {
    this.#stop.abort();
    this.restart();
    return this.stopped;
  }

  async #run(): Promise<void> {
    const { clock, random } = this.#client.ports;
    const { signal } = this.#stop;
    let failures = 0;
    let nudgedAt: Head | null = null;
    const onReply = (clockAheadMs: number) =>
      this.#report({ ...this.#connection, failure: null, clockWrong: Math.abs(clockAheadMs) > WRONG_CLOCK_MS });

    while (!signal.aborted) {
      this.#wake = new AbortController();
      this.#pass = new AbortController();
      const outcome = await this.#client.sync({ signal: this.#pass.signal, onReply });
      if (outcome.result === 'erased') return this.#options.onErased?.();
      if (this.#pass.signal.aborted) continue;
      if (outcome.result === 'failed') {
        this.#report({ ...this.#connection, caughtUp: false, failure: outcome.failure });
        if (outcome.failure.retryAfterMs) await clock.sleep(outcome.failure.retryAfterMs, signal);
        const isEnded = ++failures > REFUSALS_BEFORE_IDLE && outcome.failure.kind === 'signed_out';
        await clock.sleep(isEnded ? IDLE_MS : backoffMs(failures, random), this.#wake.signal);
        continue;
      }
      failures = 0;
      if (outcome.result === 'overtaken') {
        await clock.sleep(backoffMs(1, random), this.#wake.signal);
        continue;
      }
      if (!this.#connection.caughtUp) this.#report({ ...this.#connection, caughtUp: true });
      this.#files.start();
      if (nudgedAt) this.#uselessNudges = nudgedAt.stamp === outcome.head.stamp ? this.#uselessNudges + 1 : 0;
      const idleMs = outcome.deferred > 0 ? IDLE_WITH_ITEMS_MS : IDLE_MS;
      const nudged = await within(clock, idleMs, (idle) => this.#listen(outcome.head, idle), this.#wake.signal);
      nudgedAt = nudged ? outcome.head : null;
    }
  }

  /** Resolves when the server says that it has changed, or fails to say: a sync then finds out which. */
  async #listen(head: Head, idle: AbortSignal): Promise<boolean> {
    const { transport, clock, random } = this.#client.ports;
    // Where something in between breaks nudges, this turns them into polling rather than a tight loop.
    if (this.#uselessNudges > 0) await clock.sleep(backoffMs(this.#uselessNudges, random), idle);
    while (!idle.aborted) {
      if (this.#options.listens?.() === false) {
        await clock.sleep(IDLE_MS, idle);
        continue;
      }
      const pause = clock.sleep(SHORTEST_NUDGE_MS, idle);
      const ask = (signal: AbortSignal) => transport.nudge(head, signal);
      const reply = await within(clock, NUDGE_TIMEOUT_MS, ask, idle).catch(() => null);
      if (reply?.status !== 200 || readJson(reply.text).changed !== false) break;
      this.#uselessNudges = 0;
      await pause;
    }
    return !idle.aborted;
  }

  #report(connection: Connection): void {
    this.#connection = connection;
    this.#options.onConnection?.(connection);
  }
}

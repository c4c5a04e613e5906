import { askForRepair, compareChecksums, readOwnChecksums } from './checksums';
import { BatchSize } from './batch';
import { within } from './clock';
import { SyncFailure } from './failure';
import { nextToSend } from './outbox';
import { Pace } from './pace';
import type { Ports } from './ports';
import { ReadAhead } from './read-ahead';
import { readReply } from './reply';
import { planRequest } from './request';
import { storeReply } from './store-reply';
import { isCheckDue, type SyncState } from './state';
import { isCreate, type Head, type Page, type SyncReply, type SyncRequest } from './wire';

export type Outcome =
  /** `deferred` counts the items that the server said to send later. */
  | { result: 'synced'; head: Head; deferred: number }
  /** Another tab stored a reply first, and is carrying on. */
  | { result: 'overtaken' }
  | { result: 'failed'; failure: SyncFailure };

export type PassOptions = {
  signal?: AbortSignal;
  /** Stop once the server has the outbox and has confirmed `seen`, with rows still to pull or not. */
  sendOnly?: boolean;
  /** Told of each live reply, with how far the device's clock is ahead of the server's. */
  onReply?: (clockAheadMs: number) => void;
};

const UNSTORABLE_REPLIES_BEFORE_REPAIR = 3;

/** A new row may be the one that was missing for the items deferred so far. */
function madeRow(request: SyncRequest, reply: Page): boolean {
  return request.mutations.some(
    (mutation, index) => isCreate(mutation) && reply.receipts?.[index]?.outcome === 'applied',
  );
}

/** Syncs one copy of one book. All that must survive is in the store; what is held here only tunes requests. */
export class SyncClient {
  readonly ports: Ports;
  #size = new BatchSize();
  #pace: Pace;
  #unstorableReplies = 0;
  #repairAfter = UNSTORABLE_REPLIES_BEFORE_REPAIR;

  constructor(ports: Ports) {
    this.ports = ports;
    this.#pace = new Pace(ports.pageSize);
  }

  /** Exchanges until there is nothing more to send or pull, or something fails. It never throws and never waits. */
  async sync(options: PassOptions = {}): Promise<Outcome> {
    const ahead = new ReadAhead(this.ports, (request, signal) => this.#exchange(request, { ...options, signal }));
    options.signal?.addEventListener('abort', ahead.drop);
    try {
      return await this.#pass(options, ahead);
    } catch (cause) {
      return {
        result: 'failed',
        failure: cause instanceof SyncFailure ? cause : new SyncFailure('storage', { cause }),
      };
    } finally {
      options.signal?.removeEventListener('abort', ahead.drop);
      ahead.drop();
    }
  }

  async #pass(options: PassOptions, ahead: ReadAhead): Promise<Outcome> {
    const deferred = new Set<string>();
    let stored: SyncState | undefined;
    for (;;) {
      const plan = await planRequest(this.ports, this.#size.maxItems, deferred);
      const asked = ahead.take(plan, stored);
      const [reply, early] = await Promise.all([
        asked ?? this.#exchange(plan.request, options),
        // The connection has just worked, so the device can do its half of a check while the server does the other.
        asked && plan.request.checksums ? readOwnChecksums(this.ports, plan.state) : null,
      ]);
      if (reply instanceof SyncFailure) {
        // A refusal is deliberate, but a first crash may have been chance, and is waited out like any failure.
        const isCertain = reply.kind === 'rejected' || (reply.kind === 'crashed' && plan.blamedBefore === true);
        // A blamed mutation is sent again later, but a blamed row is left behind, so one stray refusal is not enough.
        if (!options.signal?.aborted) this.#size.failed(plan.keys, reply, isCertain && !plan.offer);
        if (isCertain && plan.keys.length > 0) continue;
        throw reply;
      }

      if (!reply.rewound && !options.sendOnly && !options.signal?.aborted) ahead.start(plan, reply);
      const outcome = await this.#storing(storeReply(this.ports, plan, reply, this.#size.passed()));
      if (!outcome) return { result: 'overtaken' };
      stored = outcome.state;
      if (reply.rewound) deferred.clear();
      if (reply.rewound || plan.offer) continue;

      const { state, outbox } = outcome;
      for (const id of outcome.deferred) deferred.add(id);
      if (madeRow(plan.request, reply)) deferred.clear();
      if (state.recovery || nextToSend(outbox, deferred).length > 0) continue;
      const synced = { result: 'synced', head: reply.head, deferred: deferred.size } as const;
      if (options.sendOnly) return synced;
      if (!reply.atHead || reply.filling) continue;
      if (!plan.request.checksums && isCheckDue(state, this.ports.clock.now())) continue;
      if (reply.checksums && (await compareChecksums(this.ports, state, reply.checksums, early))) continue;
      return synced;
    }
  }

  async #exchange(request: SyncRequest, { signal, onReply }: PassOptions): Promise<SyncReply | SyncFailure> {
    const { transport, clock } = this.ports;
    const sentAt = clock.now();
    try {
      const body = JSON.stringify({ ...request, pageSize: this.#pace.pageSize });
      const http = await within(clock, this.#pace.timeoutMs, (attempt) => transport.exchange(body, attempt), signal);
      if (!http) {
        if (!signal?.aborted) this.#pace.timedOut();
        return new SyncFailure('timeout');
      }
      const now = clock.now();
      const reply = readReply(request, http, now);
      this.#pace.answered(now - sentAt, !reply.rewound && reply.filling !== undefined);
      onReply?.(now - Date.parse(reply.serverTime));
      return reply;
    } catch (cause) {
      return cause instanceof SyncFailure ? cause : new SyncFailure('offline', { cause });
    }
  }

  async #storing<T>(work: Promise<T>): Promise<T> {
    try {
      const result = await work;
      this.#unstorableReplies = 0;
      return result;
    } catch (error) {
      // A stored value of the wrong shape throws a TypeError. A full disk does not, and no repair would help it.
      const damaged = error instanceof Error && error.name === 'TypeError';
      if (damaged && ++this.#unstorableReplies >= this.#repairAfter) {
        // If repairs do not help, they must not download the book over and over.
        this.#repairAfter *= 2;
        await askForRepair(this.ports);
      }
      throw error;
    }
  }
}

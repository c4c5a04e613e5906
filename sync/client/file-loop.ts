import { backoffMs } from './backoff';
import { SyncFailure } from './failure';
import type { Ports } from './ports';

/** Sends files beside a sync loop, so that no entry waits for an upload. It starts only once the entries have gone. */
export class FileLoop {
  #ports: Ports;
  #wakeSync: () => void;
  #running?: Promise<void>;
  #attempt = new AbortController();
  #isWanted = false;
  #failures = 0;

  constructor(ports: Ports, wakeSync: () => void) {
    this.#ports = ports;
    this.#wakeSync = wakeSync;
  }

  /** Sends now, or again as soon as what is under way has ended. */
  start(): void {
    this.#isWanted = true;
    this.#running ??= this.#run().finally(() => {
      this.#running = undefined;
      if (this.#isWanted) this.start();
    });
  }

  /** Gives up what is under way, and resolves once its last step is stored. */
  async interrupt(): Promise<void> {
    this.#isWanted = false;
    this.#attempt.abort();
    await this.#running;
  }

  async #run(): Promise<void> {
    const { files, clock, random } = this.#ports;
    const { signal } = (this.#attempt = new AbortController());
    this.#isWanted = false;
    try {
      await files?.send({ signal });
      this.#failures = 0;
    } catch (failure) {
      const askedMs = (failure instanceof SyncFailure && failure.retryAfterMs) || 0;
      await clock.sleep(askedMs + backoffMs(++this.#failures, random), signal);
      if (signal.aborted) return;
      // The next try follows a sync, so it waits for the network and for new entries.
      this.#isWanted = false;
      this.#wakeSync();
    }
  }
}

import { storageIdle } from './storage-tasks';

type Event = { at: number; happen: () => unknown };

/** Virtual time. One event happens at a time, and all that it sets off comes to rest before the next. */
export class Timeline {
  now: number;
  /** Soonest last; of two at one instant, the one planned first happens first. */
  #events: Event[] = [];

  constructor(start: number) {
    this.now = start;
  }

  /** Time stands still until what `happen` returns has settled. Returns a function that cancels the event. */
  after(ms: number, happen: () => unknown): () => void {
    const event = { at: this.now + ms, happen };
    this.#events.splice(this.#events.findLastIndex(({ at }) => at > event.at) + 1, 0, event);
    return () => void (this.#events = this.#events.filter((other) => other !== event));
  }

  async pass(ms: number): Promise<void> {
    await this.until(new Promise<void>((resolve) => this.after(ms, resolve)));
  }

  /** Lets time pass until `work` has settled. */
  async until<T>(work: Promise<T>): Promise<T> {
    let settled = false;
    const note = () => (settled = true);
    work.then(note, note);
    for (await storageIdle(); !settled; await storageIdle()) {
      const event = this.#events.pop();
      if (!event) throw new Error('stalled: nothing is left to happen');
      this.now = event.at;
      await event.happen();
    }
    return work;
  }
}

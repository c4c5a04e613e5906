import { liveQuery, type Subscription } from 'dexie';

type Watcher<T> = { next: (answer: T) => unknown; error?: (cause: unknown) => unknown };

/**
 * A live query that runs once for all who watch it, and answers a latecomer at once. It keeps no answer while nobody
 * watches, since it would not hear of a change.
 */
export class SharedLiveQuery<T extends object> {
  #watchers = new Set<Watcher<T>>();
  #ask: () => Promise<T>;
  #running?: Subscription;
  #latest?: T;

  constructor(ask: () => Promise<T>) {
    this.#ask = ask;
  }

  hasValue = () => this.#latest !== undefined;
  getValue = () => this.#latest!;

  subscribe(next: Watcher<T>['next'], error?: Watcher<T>['error']) {
    const watcher = { next, error };
    this.#watchers.add(watcher);
    if (this.#latest) next(this.#latest);
    this.#running ??= liveQuery(this.#ask).subscribe({
      next: (answer) => {
        this.#latest = answer;
        for (const { next } of this.#watchers) next(answer);
      },
      error: (cause) => {
        this.#stop();
        for (const { error } of [...this.#watchers]) error?.(cause);
      },
    });
    const unsubscribe = () => {
      this.#watchers.delete(watcher);
      // A page stops watching just before the next one starts.
      queueMicrotask(() => this.#watchers.size === 0 && this.#stop());
    };
    return { unsubscribe };
  }

  #stop() {
    this.#running?.unsubscribe();
    this.#running = this.#latest = undefined;
  }
}

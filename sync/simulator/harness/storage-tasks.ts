// fake-indexeddb runs each request as a setImmediate task. Taking those over tells exactly when storage is at rest,
// keeps their order apart from real I/O, and saves a turn of the event loop for each.
import { nextTick } from 'node:process';
import '../../../pwa/src/data/testing/quick-clone';

const tasks: (() => void)[] = [];
let running: Promise<void> | null = null;

/** A tick queued from a promise job runs once all promise jobs have. */
const promisesSettled = () => new Promise<void>((resolve) => queueMicrotask(() => nextTick(resolve)));

async function runTasks(): Promise<void> {
  for (await promisesSettled(); tasks.length > 0; await promisesSettled()) tasks.shift()?.();
  running = null;
}

Object.assign(globalThis, {
  setImmediate(task: (...args: unknown[]) => void, ...args: unknown[]) {
    tasks.push(() => task(...args));
    running ??= runTasks();
  },
});

/** Resolves when every device has done all that it can without time passing. */
export function storageIdle(): Promise<void> {
  return (running ??= runTasks());
}

// fake-indexeddb runs each request as a setImmediate task. Taking those over tells exactly when storage is at rest,
// keeps their order apart from real I/O, and saves a turn of the event loop for each.
import { nextTick } from 'node:process';

const tasks: (() => void)[] = [];
let running: Promise<void> | null = null;

/** A tick queued from a promise job runs once all promise jobs have. */
const promisesSettled = () => new Promise<void>((resolve) => queueMicrotask(() => nextTick(resolve)));

async function runTasks(): Promise<void> {
  for (await promisesSettled(); tasks.length > 0; await promisesSettled()) tasks.shift()?.();
  running = null;
}

const nativeClone = structuredClone;

/** The same copy of plain data, in a fraction of the time that Node takes to serialise it. */
function clone(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return typeof value === 'function' ? nativeClone(value) : value;
  if (Array.isArray(value)) return value.map(clone);
  if (Object.getPrototypeOf(value) !== Object.prototype) return nativeClone(value);
  const copy: Record<string, unknown> = { ...value };
  for (const name in copy) copy[name] = clone(copy[name]);
  return copy;
}

Object.assign(globalThis, {
  structuredClone: clone,
  setImmediate(task: (...args: unknown[]) => void, ...args: unknown[]) {
    tasks.push(() => task(...args));
    running ??= runTasks();
  },
});

/** Resolves when every device has done all that it can without time passing. */
export function storageIdle(): Promise<void> {
  return (running ??= runTasks());
}

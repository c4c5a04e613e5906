// fake-indexeddb copies every key and value that passes through it.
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

Object.assign(globalThis, { structuredClone: clone });

// The rule that no value is replaced unseen. backend/internal/ledger/edits.go has it too.
import { valuesOf } from './history';
import type { Fields } from './rows';

/** Nobody would want to be asked about these, so the later arrival wins. */
const LATER_WINS = new Set(['language', 'lastContact', 'onboarded', 'profileImage']);

export function isAskedAbout(field: string): boolean {
  return !LATER_WINS.has(field);
}

export function pickFields<F extends object>(fields: F, keep: (name: string) => boolean): Partial<F> {
  return Object.fromEntries(Object.entries(fields).filter(([name]) => keep(name))) as Partial<F>;
}

export function isEmpty(fields: object): boolean {
  return Object.keys(fields).length === 0;
}

/** Those of `wanted` that `row` does not hold. */
export function differing<F extends object>(row: object, wanted: F): Partial<F> {
  const held = valuesOf(row, wanted);
  return pickFields(wanted, (name) => held[name] !== (wanted as Fields)[name]);
}

/** Parts what an edit changes in a row into what it may set, and what would replace a value that it has not seen. */
export function splitEdit<F extends object>(row: object, wanted: F, seen: Fields = {}) {
  const changes = differing(row, wanted);
  const unseen = differing(row, seen);
  const clashes = (name: string) => name in unseen && isAskedAbout(name);
  return { accepted: pickFields(changes, (name) => !clashes(name)), clashing: pickFields(changes, clashes) };
}

import type { Change, Fields, Row } from './rows';

/** A change, with the values that it set (or wanted to, if it lost) and the row as it then stood. */
export type Step<R> = { change: Change; values: Fields; row: R };

/** A row's own values for the fields that `names` has. A row leaves out a link that is empty. */
export function valuesOf(row: object, names: object): Fields {
  return Object.fromEntries(Object.keys(names).map((name) => [name, (row as Partial<Fields>)[name] ?? '']));
}

/** Undoes a history, giving the row as it began and each step since, oldest first. */
export function unwindHistory<R extends Row>(latest: R): { first: R; steps: Step<R>[] } {
  const steps: Step<R>[] = [];
  let row = latest;
  for (const change of [...(latest.history ?? [])].reverse()) {
    steps.push({ change, values: change.lost ?? valuesOf(row, change.old ?? {}), row });
    row = { ...row, ...change.old };
  }
  return { first: row, steps: steps.reverse() };
}

/** The last change that took effect, which the next edit must name. */
export function baseOf(row: Row): string {
  return row.history?.findLast((change) => !change.lost)?.id ?? '';
}

export function hasChange(row: Row, changeId: string): boolean {
  return row.history?.some((change) => change.id === changeId) ?? false;
}

/** Every value that a text field has had, or that a lost change wanted for it. */
export function everyValue<R extends Row>(row: R, field: keyof R & string): string[] {
  const values = [row[field], ...(row.history ?? []).flatMap(({ old, lost }) => [old?.[field], lost?.[field]])];
  return [...new Set(values.filter((value) => value !== undefined).map(String))];
}

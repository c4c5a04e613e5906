// Rows written field by field, as a reply brings many entries and as a device stores them. See docs/sync.md.
import type { Schema } from '../contract/api';

export type WireRow = object;

/** A row takes the value that `picks` names for it, or else the only value, or else the one at its own index. */
export type Column = { values: unknown[]; picks?: number[] };

/** A value is null for a row that lacks the field. */
export type Columns = { count: number; fields: Record<string, Column> };

/** In a reply, ids and instants may come packed. */
export type WireColumns = Schema<'Columns'>;

type Values = Record<string, unknown>;

export function valueAt({ values, picks }: Column, index: number): unknown {
  return values[picks ? (picks[index] as number) : values.length === 1 ? 0 : index];
}

/** Every row, or those at `indexes`. */
export function rowsOf({ count, fields }: Columns, indexes = Array.from({ length: count }, (_, at) => at)): WireRow[] {
  const columns = Object.entries(fields);
  // Rows copied from one pattern share a shape, which makes them and all that reads them several times quicker.
  const shared = columns.filter(([, { values }]) => !values.includes(null));
  const pattern = Object.fromEntries(shared.map(([name, { values }]) => [name, values[0]]));
  const rows = indexes.map((): Values => ({ ...pattern }));
  for (const [name, column] of columns) {
    if (column.values.length === 1) continue;
    for (let row = 0; row < rows.length; row++) {
      const value = valueAt(column, indexes[row] as number);
      if (value !== null) (rows[row] as Values)[name] = value;
    }
  }
  return rows;
}

/** Keeps every field that any row has, known to this app or not. Those named in `distinct` hardly ever repeat. */
export function columnsOf(rows: WireRow[], distinct: readonly string[] = []): Columns {
  const names = Object.keys(rows[0] ?? {});
  for (const row of rows) {
    let index = 0;
    for (const name in row) if (name !== names[index++] && !names.includes(name)) names.push(name);
  }
  const fields = names.map((name) => {
    const values = rows.map((row) => (row as Values)[name] ?? null);
    return [name, distinct.includes(name) ? { values } : picked(values)] as const;
  });
  return { count: rows.length, fields: Object.fromEntries(fields) };
}

function picked(all: unknown[]): Column {
  if (all.every((value) => value === all[0])) return { values: all.slice(0, 1) };
  const indexes = new Map<unknown, number>();
  const picks = all.map((value) => indexes.get(value) ?? indexes.set(value, indexes.size).size - 1);
  return indexes.size === all.length ? { values: all } : { values: [...indexes.keys()], picks };
}

/** Whether every column has a value for every row. */
export function isValid(columns: Columns | undefined): columns is Columns {
  if (!columns?.fields || !Number.isInteger(columns.count) || columns.count < 1) return false;
  const all: Partial<Column | null>[] = Object.values(columns.fields);
  // One list at least is as long as the count, so a wrong count cannot ask for endless rows.
  const isCounted = all.some((column) => (column?.picks ?? column?.values)?.length === columns.count);
  return isCounted && all.every((column) => covers(column ?? {}, columns.count));
}

function covers({ values, picks }: Partial<Column>, count: number): boolean {
  if (!Array.isArray(values)) return false;
  if (!picks) return values.length === count || values.length === 1;
  return (
    Array.isArray(picks) && picks.length === count && picks.every((pick) => pick >>> 0 === pick && pick < values.length)
  );
}

/** The rows in a reply's columns, or null if those are not whole. */
export function readWireColumns(sent: WireColumns): WireRow[] | null {
  try {
    const fields = Object.entries(sent.fields).map(([name, { values, ids, instants, picks }]) => {
      const list = ids ? idsIn(ids) : instants ? instantsIn(instants) : values;
      return [name, { values: list ?? [], picks }] as const;
    });
    const columns = { count: sent.count, fields: Object.fromEntries(fields) };
    return isValid(columns) ? rowsOf(columns) : null;
  } catch {
    return null;
  }
}

/** Makes texts of one pattern by writing over its letters. One parse of them all is far quicker than building each. */
function textsLike(pattern: string, count: number, write: (letters: Uint8Array, start: number, index: number) => void) {
  const item = new TextEncoder().encode(`"${pattern}",`);
  const letters = new Uint8Array(count * item.length);
  for (let index = 0; index < count; index++) {
    letters.set(item, index * item.length);
    write(letters, index * item.length + 1, index);
  }
  return JSON.parse(`[${new TextDecoder().decode(letters.subarray(0, -1))}]`) as string[];
}

const DIGITS = new TextEncoder().encode('0123456789abcdef');
const BYTE_OFFSETS = [0, 2, 4, 6, 9, 11, 14, 16, 19, 21, 24, 26, 28, 30, 32, 34];

function idsIn(base64: string): string[] {
  const bytes = atob(base64);
  return textsLike('00000000-0000-0000-0000-000000000000', bytes.length >> 4, (letters, start, index) => {
    for (let at = 0; at < 16; at++) {
      const byte = bytes.charCodeAt(index * 16 + at);
      const digit = start + (BYTE_OFFSETS[at] as number);
      letters[digit] = DIGITS[byte >> 4] as number;
      letters[digit + 1] = DIGITS[byte & 15] as number;
    }
  });
}

const DAY_MS = 86_400_000;

function writeDigits(letters: Uint8Array, start: number, length: number, whole: number): void {
  for (let at = start + length - 1; at >= start; at--, whole = (whole / 10) | 0)
    letters[at] = DIGITS[whole % 10] as number;
}

/** `toISOString` is slow, so it is asked only for each new day. */
function instantsIn(steps: number[]): string[] {
  let [instant, day, date] = [0, NaN, ''];
  return textsLike('0000-00-00T00:00:00.000Z', steps.length, (letters, start, index) => {
    instant += steps[index] as number;
    if (Math.floor(instant / DAY_MS) !== day)
      [day, date] = [Math.floor(instant / DAY_MS), new Date(instant).toISOString()];
    for (let at = 0; at < 10; at++) letters[start + at] = date.charCodeAt(at);
    const ms = (instant - day * DAY_MS) | 0;
    writeDigits(letters, start + 11, 2, (ms / 3_600_000) | 0);
    writeDigits(letters, start + 14, 2, ((ms / 60_000) | 0) % 60);
    writeDigits(letters, start + 17, 2, ((ms / 1000) | 0) % 60);
    writeDigits(letters, start + 20, 3, ms % 1000);
  });
}

import contract from '../../../sync/contract/checksum.json';
import { idOf, type Kind, type Row } from './rows';

export const CHECKSUM_VERSION = contract.version;

const encoder = new TextEncoder();
let scratch = new Uint8Array(1024);

/** The 32-bit FNV-1a hash of a text's UTF-8. */
export function hashText(text: string): number {
  if (scratch.length < text.length * 3) scratch = new Uint8Array(text.length * 3);
  const { written } = encoder.encodeInto(text, scratch);
  let hash = 0x811c9dc5;
  for (let place = 0; place < written; place++) hash = Math.imul(hash ^ (scratch[place] ?? 0), 0x01000193);
  return hash >>> 0;
}

type Values = Record<string, unknown>;

/** The fields of what an invoice holds within it: its parties, its lines and its totals. */
const PARTS: Record<string, string[] | undefined> = contract.parts;

/** All that is stored of a row, as one text. */
export function textOf(kind: Kind, row: Row): string {
  const texts: unknown[] = [];
  for (const field of contract.fields[kind]) {
    const [value, names] = [(row as Values)[field], PARTS[field]];
    if (!names) texts.push(value);
    else for (const part of [value].flat() as Values[]) texts.push(...names.map((name) => part[name]));
  }
  for (const change of row.history ?? []) texts.push(change.id);
  texts.push(idOf(row));
  return texts.join('\u001f');
}

/** A sum of hashes, so that rows can be added in any order and in pieces. */
export class Checksum {
  #kind: Kind;
  #rows = 0;
  #sum = 0;

  constructor(kind: Kind) {
    this.#kind = kind;
  }

  add(rows: Row[]): this {
    for (const row of rows) this.#sum = (this.#sum + hashText(textOf(this.#kind, row))) >>> 0;
    this.#rows += rows.length;
    return this;
  }

  toString(): string {
    return `${this.#rows}:${this.#sum.toString(16).padStart(8, '0')}`;
  }
}

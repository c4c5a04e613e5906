import contract from '../../../../sync/contract/checksum.json';
import type { Kind } from './kinds';
import { idOf, type Row } from './rows';

export const CHECKSUM_VERSION = contract.version;

const encoder = new TextEncoder();
const FNV_START = 0x811c9dc5 | 0;
const FNV_PRIME = 0x01000193;
const SEPARATOR = 0x1f;

/** Takes a hash on through a text's UTF-8. Most text is ASCII, which needs no encoding. */
function continueHash(hash: number, text: string): number {
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code > 0x7f) return hashEncoded(hash, text.slice(index));
    hash = Math.imul(hash ^ code, FNV_PRIME);
  }
  return hash;
}

let scratch = new Uint8Array(1024);

function hashEncoded(hash: number, text: string): number {
  if (scratch.length < text.length * 3) scratch = new Uint8Array(text.length * 3);
  const { written } = encoder.encodeInto(text, scratch);
  for (let index = 0; index < written; index++) hash = Math.imul(hash ^ (scratch[index] ?? 0), FNV_PRIME);
  return hash;
}

/** The 32-bit FNV-1a hash of a text's UTF-8. */
export function hashText(text: string): number {
  return continueHash(FNV_START, text) >>> 0;
}

/** 32 bits as eight digits. */
export const hex32 = (bits: number) => (bits >>> 0).toString(16).padStart(8, '0');

type Values = Record<string, unknown>;

/** The fields within a field that holds an object or a list, such as an invoice's buyer or lines. */
const PARTS = new Map(Object.entries(contract.parts));

/** All that is stored of a row, in the contract's order. */
function valuesOf(kind: Kind, row: Row): unknown[] {
  const values: unknown[] = [];
  for (const field of contract.fields[kind]) {
    const value = (row as Values)[field];
    const names = typeof value === 'object' && PARTS.get(field);
    if (!names) values.push(value);
    else for (const part of [value].flat() as Values[]) values.push(...names.map((name) => part[name]));
  }
  for (const change of row.history ?? []) values.push(change.id);
  values.push(idOf(row));
  return values;
}

/** All that is stored of a row, as one text. */
export function textOf(kind: Kind, row: Row): string {
  return valuesOf(kind, row).join(String.fromCharCode(SEPARATOR));
}

/** The hash of `textOf`, without making the text. */
function hashRow(kind: Kind, row: Row): number {
  const values = valuesOf(kind, row) as (string | number | boolean | undefined)[];
  let hash = FNV_START;
  for (let index = 0; index < values.length; index++) {
    if (index > 0) hash = Math.imul(hash ^ SEPARATOR, FNV_PRIME);
    hash = continueHash(hash, String(values[index] ?? ''));
  }
  return hash;
}

/** A sum of hashes, so that rows can be added in any order and in pieces. */
export class Checksum {
  rows = 0;
  #kind: Kind;
  #sum = 0;

  constructor(kind: Kind) {
    this.#kind = kind;
  }

  add(rows: Row[]): this {
    for (const row of rows) this.#sum = (this.#sum + hashRow(this.#kind, row)) >>> 0;
    this.rows += rows.length;
    return this;
  }

  toString(): string {
    return `${this.rows}:${hex32(this.#sum)}`;
  }
}

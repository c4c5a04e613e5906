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

/** A sum of hashes, so that rows can be added in any order and in pieces. */
export class Checksum {
  #fields: string[];
  #rows = 0;
  #sum = 0;

  constructor(kind: Kind) {
    this.#fields = contract.fields[kind];
  }

  add(rows: Row[]): this {
    for (const row of rows) {
      const values: Record<string, unknown> = row;
      const parts = this.#fields.map((field) => values[field]);
      for (const change of row.history ?? []) parts.push(change.id);
      parts.push(idOf(row));
      this.#sum = (this.#sum + hashText(parts.join('\u001f'))) >>> 0;
    }
    this.#rows += rows.length;
    return this;
  }

  toString(): string {
    return `${this.#rows}:${this.#sum.toString(16).padStart(8, '0')}`;
  }
}

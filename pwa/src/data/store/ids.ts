import { hashText, hex32 } from '../../ledger/kinds/checksum';

/** A version 4 UUID. `crypto.randomUUID` is missing on plain http, but `getRandomValues` is not. */
export function newId(): string {
  const hex = Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte, index) => {
    if (index === 6) byte = (byte & 0x0f) | 0x40;
    if (index === 8) byte = (byte & 0x3f) | 0x80;
    return byte.toString(16).padStart(2, '0');
  }).join('');
  return hex.replace(/^(.{8})(.{4})(.{4})(.{4})/, '$1-$2-$3-$4-');
}

/** Another id, the same for the same id and content, so that a double tap on it is still one row. */
export function siblingId(id: string, content: object): string {
  return id.slice(0, -8) + hex32(hashText(id + JSON.stringify(content)));
}

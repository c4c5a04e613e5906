// A row whose history is too long for one request is offered in pieces, each the row as it stood after more changes.
import { takeBatch } from './batch';
import type { WireRow } from './columns';

type Change = { old?: object; lost?: object };

/** The next piece of a row, of whose changes `sent` have been offered. `upTo` is missing from the last. */
export function nextPiece(row: WireRow, sent: number): { row: WireRow; upTo?: number } {
  const { history } = row as { history?: Change[] };
  if (!Array.isArray(history)) return { row };
  const changes = takeBatch(history.slice(sent), history.length, (change) => change);
  const upTo = sent + changes.length;
  if (sent === 0 && upTo === history.length) return { row };

  const piece: WireRow = { ...row, history: changes };
  for (const { old } of history.slice(upTo).reverse()) Object.assign(piece, old);
  if (sent > 0) {
    // It begins with the change that its first one had seen.
    const base = history.slice(0, sent).findLast(({ lost }) => !lost);
    Object.assign(piece, { continued: true, history: base ? [base, ...changes] : changes });
  }
  return upTo < history.length ? { row: piece, upTo } : { row: piece };
}

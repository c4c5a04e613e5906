// Each device numbers its invoices in a series of its own, so that two that are offline never meet.
import { BahiError } from '../../ledger/bahi-error';
import { isCreditNote } from '../../ledger/invoices/invoice';
import { isSeriesName, isServerSeriesName, LONGEST_NUMBER, numberIn } from '../../ledger/invoices/number';
import { seriesNameFrom, seriesOf } from '../../ledger/invoices/number';
import type { Unnumbered } from '../../ledger/invoices/sale';
import { trim } from '../../ledger/text';
import { readOverlay, type Overlay } from '../store/overlay';
import type { Pen } from '../store/queue';
import { findInvoicesBy } from './read-invoices';
import { readFact, writeFact, type Numbering, type Tables } from '../store/tables';

async function isNameUsed(tables: Tables, overlay: Overlay, name: string): Promise<boolean> {
  if ([...overlay.invoices.values()].some(({ number }) => number.startsWith(`${name}/`))) return true;
  return (await tables.invoices.where('number').startsWith(`${name}/`).first()) !== undefined;
}

async function freshNumbering({ book, tables }: Pen, overlay: Overlay): Promise<Numbering> {
  for (;;) {
    const name = seriesNameFrom(book.surroundings.newId());
    if (!(await isNameUsed(tables, overlay, name))) return { name, serials: {} };
  }
}

function nextIn({ name, serials }: Numbering, date: string, isNote: boolean) {
  const series = seriesOf(name, date, isNote);
  const serial = (serials[series] ?? 0) + 1;
  return { number: numberIn(series, serial), after: { name, serials: { ...serials, [series]: serial } } };
}

/** Call it in the transaction that saves the document, so that a number is used by exactly one. */
export async function takeNumber(pen: Pen, overlay: Overlay, document: Unnumbered): Promise<string> {
  const held = await readFact(pen.tables, 'numbering');
  let next = held && nextIn(held, document.date, isCreditNote(document));
  // If the book has the next number already, this phone is a copy of another, or of its own past.
  const isTaken = next && (await findInvoicesBy(pen.tables, overlay, 'number', next.number)).length > 0;
  if (!next || isTaken || next.number.length > LONGEST_NUMBER) {
    next = nextIn(await freshNumbering(pen, overlay), document.date, isCreditNote(document));
  }
  await writeFact(pen.tables, 'numbering', next.after);
  return next.number;
}

/** The next invoice's number; null until this device has a series. */
export async function readNextNumber(tables: Tables, date: string): Promise<string | null> {
  const held = await readFact(tables, 'numbering');
  return held ? nextIn(held, date, false).number : null;
}

/** Moves this device to a series that the owner has named, which no invoice may have used. */
export async function nameSeries({ tables }: Pen, typed: string): Promise<void> {
  const name = trim(typed).toUpperCase();
  if (!isSeriesName(name)) throw new BahiError('bad_series', { field: 'series' });
  if ((await readFact(tables, 'numbering'))?.name === name) return;
  if (isServerSeriesName(name) || (await isNameUsed(tables, await readOverlay(tables), name))) {
    throw new BahiError('series_used', { field: 'series' });
  }
  await writeFact(tables, 'numbering', { name, serials: {} });
}

// A book in the words of expected.ts.
import type { CustomerView } from '../../pwa/src/data/customers/read-customers';
import type { Kind, Rows } from '../../pwa/src/ledger/kinds/kinds';
import { KINDS } from '../simulator/kinds';
import type { Member, Phone } from './member';

/** Every release's lines are told by these, so a new part must be empty for the rows of earlier ones. */
const TOLD: { [K in Kind]: (row: K extends 'customer' ? CustomerView : Rows[K]) => unknown[] } = {
  profile: (row) => [row.name, row.businessName, row.gstNumber, row.language, row.upiId],
  customer: ({ name, kind, phone, reminderDate, archived, mergedInto, balance }) => [
    ...[name, kind, phone, reminderDate, archived && 'archived'],
    mergedInto ? 'merged' : `owes ${balance!.givenPaise - balance!.receivedPaise}`,
  ],
  item: ({ name, unit, salePricePaise, barcode }) => [name, unit, String(salePricePaise), barcode],
  entry: ({ invoiceId, purchaseId, note, date, type, amountPaise, deleted, history }) => [
    ...[
      invoiceId ? 'of an invoice' : purchaseId ? 'of a purchase' : note,
      date,
      `${type} ${amountPaise}`,
      deleted && 'deleted',
    ],
    ...((!invoiceId && !purchaseId && history) || []).map(({ op, by, why, old }) => {
      if (op === 'repeat' || op === 'withdraw') return `${op} by ${by}`;
      return old?.amountPaise ? `was ${old.amountPaise}` : why;
    }),
  ],
  invoice: ({ againstId, number, totals, cancelled }) => [
    againstId ? 'credit note' : number.slice(-10),
    `${totals.payablePaise} with ${totals.cgstPaise} of CGST`,
    totals.igstPaise && `${totals.igstPaise} of IGST`,
    cancelled && 'cancelled',
  ],
  purchase: (row) => [row.againstId ? 'return' : row.number, row.totals.payablePaise, row.cancelled && 'cancelled'],
  cheque: ({ number, type, amountPaise, status }) => [number, `${type} ${amountPaise}`, status],
  remark: (row) => [row.purpose, String(row.seenPaise), row.note, row.answer, row.handled && 'handled'],
  report: (row) => [row.purpose, row.date, row.name, String(row.countedPaise), row.deleted && 'deleted'],
  stockCount: (row) => [row.cause, row.quantityMilli, row.unitCostPaise, row.date, row.deleted && 'deleted'],
  standingOrder: (row) => [row.name, `${row.quantityMilli} at ${row.ratePaise}`, row.repeat, row.endDate],
  orderChange: (row) => [
    row.purpose,
    row.startDate,
    row.endDate,
    row.ratePaise,
    row.quantityMilli,
    row.deleted && 'deleted',
  ],
  attachment: ({ name, entryId, deleted }) => [name, entryId ? 'of an entry' : 'of an invoice', deleted && 'deleted'],
};

/** A line for each row that the screens get. */
export async function shownBy({ book }: Pick<Phone, 'book'>): Promise<string[]> {
  const lines = [];
  for (const { name, shown } of KINDS) {
    for (const row of await shown(book))
      lines.push(
        `${name} ${TOLD[name](row as never)
          .filter(Boolean)
          .join(', ')}`,
      );
  }
  return lines.sort();
}

export async function servedTo(member: Member): Promise<string[]> {
  const phone = await member.phone();
  await phone.sync();
  return shownBy(phone);
}

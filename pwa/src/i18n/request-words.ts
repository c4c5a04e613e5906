// A held change in plain words, alike for its sender and for the owner.
import type { Party } from '../ledger/entries/meaning';
import type { Invoice } from '../ledger/invoices/invoice';
import type { Attachment } from '../ledger/kinds/attachment';
import type { Cheque } from '../ledger/kinds/cheque';
import type { Customer } from '../ledger/kinds/customer';
import type { Entry } from '../ledger/kinds/entry';
import type { ListedItem } from '../ledger/kinds/item';
import type { OrderChange } from '../ledger/kinds/order-change';
import type { Remark } from '../ledger/kinds/remark';
import type { Report } from '../ledger/kinds/report';
import type { StockCount } from '../ledger/kinds/stock-count';
import type { StandingOrder } from '../ledger/kinds/standing-order';
import { formatRupees } from '../ledger/money/money';
import type { Preview } from '../ledger/people/previews';
import { isBillKind, partyOf } from '../ledger/purchases/purchase';
import { dotted } from '../ledger/text';
import { chequeText } from './cheque-words';
import { formatDate, formatDay } from './dates';
import { english } from './english';
import { entryText } from './money-words';
import { markText, orderChangeText, orderText } from './order-words';
import { remarkText } from './remark-words';
import { savedReportText } from './saved-report-text';
import { countText } from './stock-words';
import { t } from './translate';

/** A purchase's money goes the other way, which most languages say with another verb. */
const PAID_WITH = {
  invoice: { bill: 'paid', note: 'refunded' },
  purchase: { bill: 'paidSupplier', note: 'supplierRefunded' },
} as const;

type Wish = { kind: string; action: string; isCreditNote?: boolean; isMerge?: boolean };

/** `delete an entry` */
export function wishText({ kind, action, isCreditNote, isMerge }: Wish): string {
  if (isMerge) return t('held.wishes.merge');
  if (isCreditNote && kind === 'purchase')
    return t(action === 'add' ? 'purchases.wishes.return' : 'purchases.wishes.cancelReturn');
  if (isCreditNote) return t(action === 'add' ? 'held.wishes.creditNote' : 'held.wishes.cancelNote');
  const known = (english.held.wishes as Record<string, unknown>)[kind];
  const isWorded = known instanceof Object && Object.hasOwn(known, action);
  return t(isWorded ? (`held.wishes.${kind}.${action}` as 'held.wishes.entry.add') : 'held.wishes.other');
}

export function wishOf({ request: { kind }, action, after, asked, isReadable }: Preview): string {
  if (!isReadable) return t('held.wishes.other');
  const isCreditNote = isBillKind(kind) && Boolean((after as Invoice | null)?.againstId);
  return wishText({ kind, action, isCreditNote, isMerge: Boolean(asked.mergedInto) });
}

type AccountOf = (customerId: string) => { name: string; party: Party };

/** The record that a change is about: a line that names it, and details. Both are empty if the book lacks it. */
export function subjectOf(preview: Preview, accountOf: AccountOf): [string, string] {
  const { request, before, after, parent } = preview;
  const row = before ?? after;
  if (!row) return ['', ''];
  const author = row.createdBy !== request.by && row.createdBy && t('held.writtenBy', { name: row.createdBy });
  switch (request.kind) {
    case 'entry': {
      const entry = row as Entry;
      const { name, party } = accountOf(entry.customerId);
      if (entry.standingOrderId)
        return [dotted([name, entry.note]), dotted([formatDay(entry.date), markText(entry), author])];
      const mode = t(`words.modes.${entry.mode}`);
      return [dotted([entryText(entry, party), name]), dotted([formatDay(entry.date), mode, entry.note, author])];
    }
    case 'invoice':
    case 'purchase': {
      const { number, againstId, againstNumber, totals, date, lines, paidPaise, note } = row as Invoice;
      const amount = formatRupees(paidPaise);
      const paid = paidPaise > 0 && t(`held.${PAID_WITH[request.kind][againstId ? 'note' : 'bill']}`, { amount });
      const against = againstId && `${t('invoices.paper.against')} ${againstNumber}`;
      return [
        dotted([formatRupees(totals.payablePaise), partyOf(row as Invoice).name || t('invoices.walkIn')]),
        dotted([
          number,
          against,
          formatDay(date),
          lines.map(({ name }) => name).join(', '),
          paid,
          !againstId && note,
          author,
        ]),
      ];
    }
    case 'cheque': {
      const cheque = row as Cheque;
      return [
        dotted([chequeText(cheque), accountOf(cheque.customerId).name]),
        dotted([t('cheques.dated', { date: formatDate(cheque.date) }), cheque.bank, cheque.note, author]),
      ];
    }
    case 'customer':
      return [(row as Customer).name, before ? '' : dotted([(row as Customer).phone, author])];
    case 'item':
      return [(row as ListedItem).name, dotted([!before && formatRupees((row as ListedItem).salePricePaise), author])];
    case 'report':
      return [savedReportText(row as Report), dotted([author])];
    case 'stockCount': {
      const [count, item] = [row as StockCount, parent?.row as ListedItem | undefined];
      return [
        dotted([item?.name, countText(count, item?.unit)]),
        dotted([count.date && formatDay(count.date), count.note, author]),
      ];
    }
    case 'attachment': {
      const ofParent = parent && { ...preview, request: { ...request, kind: parent.kind }, before: parent.row };
      const on = ofParent && subjectOf(ofParent, accountOf)[0];
      return [dotted([t('activity.kinds.attachment'), on]), dotted([(row as Attachment).name, author])];
    }
    case 'remark': {
      const remark = row as Remark;
      const { name, party } = accountOf(remark.customerId);
      return [
        dotted([name, remarkText(remark, party || undefined)]),
        dotted([!before && t('remarks.unproven'), remark.note]),
      ];
    }
    case 'standingOrder': {
      const order = row as StandingOrder;
      return [dotted([accountOf(order.customerId).name, orderText(order)]), dotted([author])];
    }
    case 'orderChange': {
      const order = parent?.row as StandingOrder | undefined;
      const whose = order && dotted([accountOf(order.customerId).name, order.name]);
      return [orderChangeText(row as OrderChange, order?.unit), dotted([whose, author])];
    }
    case 'profile':
      return ['', ''];
  }
}

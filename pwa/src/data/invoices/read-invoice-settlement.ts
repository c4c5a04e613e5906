// What has been paid, let go and refunded on one invoice, from its customer's entries. For a purchase the entries
// are mirrored, and stay so in its shares.
import { dueIn } from '../../ledger/entries/balance';
import { addDays } from '../../ledger/dates';
import { isCreditNote, worthPaise, type Invoice } from '../../ledger/invoices/invoice';
import { DueWalk, earliestPayment } from '../../ledger/invoices/dues';
import { accountShares, fromAccountPaise, namedShares, settlementOf } from '../../ledger/invoices/settlement';
import type { Settlement } from '../../ledger/invoices/settlement';
import { facing, isPurchase } from '../../ledger/purchases/purchase';
import { findAccounts } from '../customers/find-customers';
import type { Overlay } from '../store/overlay';
import { isCopyComplete, readBalances } from '../customers/read-balances';
import { findCustomerEntries } from '../entries/read-entries';
import type { Tables } from '../store/tables';

export type FoundSettlement = {
  settlement: Settlement;
  /** Null until a first sync has ended. The settlement then has only the entries that name the invoice. */
  duePaise: number | null;
  /** How much of the surplus other debts have not used. */
  sparePaise: number;
};

const FIRST_READ = 128;

/** It reads back only as far as the invoice, unless money on account went to it. */
async function walkTo(tables: Tables, overlay: Overlay, invoice: Invoice, accountId: string, balancePaise: number) {
  for (let limit = FIRST_READ; ; limit *= 4) {
    const read = await findCustomerEntries(tables, overlay, accountId, { limit, withDeleted: true });
    // The oldest day of a full read may have been cut short.
    const from = read.length < limit ? '' : addDays(read[limit - 1]!.date, 1);
    const entries = read.filter(({ date }) => date >= from).map((entry) => facing(invoice, entry));
    const walk = new DueWalk([[accountId, balancePaise]]);
    walk.pass(
      entries.map((entry) => ({ ...entry, customerId: accountId })),
      from,
    );
    if (from > earliestPayment(invoice) || walk.isSeeking(accountId, invoice.date)) continue;
    return { entries: entries.reverse(), duePaise: walk.dues.get(invoice.id) ?? 0 };
  }
}

export async function findSettlement(
  tables: Tables,
  overlay: Overlay,
  invoice: Invoice,
  notes: Invoice[],
): Promise<FoundSettlement> {
  if (isCreditNote(invoice)) return { settlement: settlementOf(0, [], 0), duePaise: 0, sparePaise: 0 };
  const accountId = (await findAccounts(tables, overlay)).idOf(invoice.customerId);
  const balances = (await isCopyComplete(tables)) ? await readBalances(tables, overlay, accountId) : null;
  const toCollectPaise = dueIn(balances, accountId);
  const balancePaise = isPurchase(invoice) ? 0 - toCollectPaise : toCollectPaise;
  const walked = await walkTo(tables, overlay, invoice, accountId, balancePaise);
  const worth = worthPaise(invoice, notes);
  const shares = namedShares(invoice, walked.entries);
  const due = balances ? walked.duePaise : fromAccountPaise(worth, shares, 0);
  const fromAccount = fromAccountPaise(worth, shares, due);
  if (fromAccount > 0 && accountId !== '') {
    const account = await findCustomerEntries(tables, overlay, accountId, { limit: Infinity, withDeleted: true });
    const oldestFirst = account.reverse().map((entry) => facing(invoice, entry));
    shares.push(...accountShares(invoice.id, oldestFirst, fromAccount));
  }
  const settlement = settlementOf(worth, shares, due);
  const advancePaise = accountId === '' ? Infinity : Math.max(-balancePaise, 0);
  return { settlement, duePaise: balances && due, sparePaise: Math.min(settlement.surplusPaise, advancePaise) };
}

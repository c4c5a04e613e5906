import { contactNow, type ContactWay } from '../../ledger/collect/contact';
import type { Customer } from '../../ledger/kinds/customer';
import type { Entry, EntryRef } from '../../ledger/kinds/entry';
import { commit } from '../commands';
import { editCustomer } from '../customers/write-customers';
import { deleteEntry } from '../entries/write-entries';
import type { SaveOptions } from '../store/queue';
import * as settling from './settle-up';
import * as reminding from './write-reminder';

/** Logs that a draft or the dialler was opened. Whether anything was then sent, no web page can know. */
export function noteContact(customerId: string, way: ContactWay): Promise<void> {
  return commit((tx) => editCustomer(tx, customerId, { lastContact: contactNow(way) }));
}

export function setReminder(opened: Customer, date: string): Promise<void> {
  return commit((tx) => reminding.setReminder(tx, opened, date));
}

export function settleUp(settlement: settling.Settlement, options?: SaveOptions): Promise<Entry[]> {
  return commit((tx) => settling.settleUp(tx, settlement), options);
}

export function undoSettlement(entries: EntryRef[], reason: string): Promise<void> {
  return commit(async (tx) => {
    for (const entry of entries) await deleteEntry(tx, entry, reason);
  });
}

import { t } from 'i18next';
import { addEntry, deleteEntry, editEntry } from '../../data/commands';
import { readCustomer } from '../../data/use-customers';
import { balanceText, entryText } from '../../i18n/money-words';
import { BahiError } from '../../ledger/bahi-error';
import { duePaise } from '../../ledger/balance';
import { localDate } from '../../ledger/dates';
import { defaultMode } from '../../ledger/modes';
import type { Entry, EntryFields } from '../../ledger/rows';
import { showToast } from '../../ui/toast';
import { orToast } from '../../ui/or-toast';
import type { EntryDraft } from './entry-draft';

/** Stores the entry and clears its draft in one commit. `amountPaise` is null when what was typed is no amount. */
export async function saveEntry(draft: EntryDraft, amountPaise: number | null, draftKey: string): Promise<Entry> {
  if (amountPaise === null) {
    throw new BahiError(draft.amount.trim() === '' ? 'entry_incomplete' : 'bad_amount', { field: 'amountPaise' });
  }
  const { type, customerId, category, note } = draft;
  const mode = draft.mode || defaultMode(type, (customerId && (await readCustomer(customerId))?.kind) || '');
  const fields = { type, customerId, category, note, amountPaise, mode, date: draft.date || localDate() };
  const options = { draft: draftKey };
  return draft.editing ? editEntry(draft.editing, fields, options) : addEntry(draft.id, fields, options);
}

function fieldsOf({ type, customerId, category, note, amountPaise, mode, date }: Entry): EntryFields {
  return { type, customerId, category, note, amountPaise, mode, date };
}

/** Says what was saved and the balance it leaves, and offers Undo and Share. */
export async function announceSaved(entry: Entry, before: Entry | undefined, share: (entry: Entry) => void) {
  // The entry is stored by now, so a balance that cannot be read must not pass for a failed save.
  const customer = entry.customerId ? await readCustomer(entry.customerId).catch(() => null) : null;
  // After a move the balance is not that of the open page, so the toast says whose it is.
  const movedTo = before && before.customerId !== entry.customerId && customer?.name;
  const saved = movedTo ? t('entries.moved', { name: movedTo }) : t(before ? 'entries.changed' : 'entries.saved');
  const balance = customer?.balance && balanceText('owner', duePaise(customer.balance), customer.kind);

  async function undo() {
    await (before ? editEntry(entry, fieldsOf(before)) : deleteEntry(entry, t('entries.undoReason')));
    showToast({ text: t('entries.undone') });
  }

  showToast({
    // On a narrow screen the line breaks before the balance, never inside it.
    text: `${saved} ${(balance || entryText(entry, customer?.kind ?? '')).replaceAll(' ', '\u00a0')}`,
    actions: [
      { label: t('words.undo'), onPress: () => orToast(undo) },
      { label: t('words.share'), onPress: () => share(entry) },
    ],
  });
}

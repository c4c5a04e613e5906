import { t } from 'i18next';
import { commit } from '../../data/commands';
import { readCustomer } from '../../data/customers/use-customers';
import { closedCash } from '../../data/entries/closed-cash';
import { deleteEntry, editEntry } from '../../data/entries/write-entries';
import { balanceText, entryText } from '../../i18n/money-words';
import { duePaise } from '../../ledger/entries/balance';
import type { Entry, EntryFields } from '../../ledger/kinds/entry';
import { dotted } from '../../ledger/text';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { orToast } from '../../ui/overlays/or-toast';
import { showToast, type Toast } from '../../ui/overlays/toast';

function fieldsOf({ type, customerId, category, note, amountPaise, mode, date, takenBy = '' }: Entry): EntryFields {
  return { type, customerId, category, note, amountPaise, mode, date, takenBy };
}

async function undo(entry: Entry, before: Entry | undefined) {
  if (!(await confirmSave({ cash: await closedCash([entry], before ? [before] : []) }))) return;
  await (before ? commit(editEntry, entry, fieldsOf(before)) : commit(deleteEntry, entry, t('entries.undoReason')));
  showToast({ text: t('entries.undone') });
}

/** Says what was saved, for whom, and the balance it leaves. It offers Undo and Share, and with `next` the next customer. */
export async function savedToast(
  entry: Entry,
  before: Entry | undefined,
  share: (entry: Entry) => void,
  next?: () => void,
): Promise<Toast> {
  // The entry is stored by now, so a balance that cannot be read must not pass for a failed save.
  const customer = entry.customerId ? await readCustomer(entry.customerId).catch(() => null) : null;
  const movedTo = before && before.customerId !== entry.customerId && customer?.name;
  const saved = movedTo ? t('entries.moved', { name: movedTo }) : t(before ? 'entries.changed' : 'entries.saved');
  const balance = customer?.balance ? balanceText('owner', duePaise(customer.balance), customer.kind) : '';
  return {
    saved: dotted([entryText(entry, customer?.kind ?? ''), !movedTo && customer?.name]),
    // On a narrow screen the line breaks before the balance, never inside it.
    text: `${saved} ${balance.replaceAll(' ', '\u00a0')}`,
    actions: [
      { label: t('words.undo'), onPress: () => orToast(() => undo(entry, before)) },
      { label: t('words.share'), onPress: () => share(entry) },
      ...(next ? [{ label: t('entries.next'), onPress: next, leads: true }] : []),
    ],
  };
}

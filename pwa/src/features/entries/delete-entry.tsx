import { t } from 'i18next';
import { Trash2 } from 'lucide-react';
import { closedCash } from '../../data/entries/closed-cash';
import { commit, commitDraft } from '../../data/commands';
import { useSheetDraft } from '../../data/drafts/use-sheet-draft';
import { deleteEntry, restoreEntry } from '../../data/entries/write-entries';
import { readParty, useParty } from '../../data/customers/use-customers';
import { useWillAsk } from '../../data/held/use-may';
import { formatDate } from '../../i18n/dates';
import { entryText } from '../../i18n/money-words';
import type { Entry } from '../../ledger/kinds/entry';
import { cleanReason } from '../../ledger/kinds/field-rules';
import { endRightToLeft } from '../../ledger/text';
import { Chip } from '../../ui/controls/chip';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { TextField } from '../../ui/controls/field';
import { SubmitButton } from '../../ui/overlays/form-sheet';
import { Sheet } from '../../ui/overlays/sheet';
import { showToast } from '../../ui/overlays/toast';
import { orHeld, orToast, toastWithUndo } from '../../ui/overlays/or-toast';
import { useAttempt } from '../../ui/use-attempt';

const USUAL_REASONS = ['twice', 'mistake', 'returned'] as const;

export function bringBack(entry: Entry): Promise<void> {
  return orToast(async () => {
    if (!(await confirmSave({ cash: await closedCash([], [{ ...entry, deleted: false }]) }))) return;
    await commit(restoreEntry, entry);
    showToast({ text: t('entries.broughtBack', { entry: entryText(entry, await readParty(entry.customerId)) }) });
  });
}

export function DeleteEntry({ entry, onClose }: { entry: Entry; onClose: () => void }) {
  const { typed, change, sheet, key } = useSheetDraft<{ reason: string }>(`delete-${entry.id}`, onClose);
  const { reason = '' } = typed;
  const party = useParty(entry.customerId);
  const what = party === undefined ? '' : entryText(entry, party);
  const asks = useWillAsk('entry', 'delete', entry);
  const saving = useAttempt(t('entries.deleteFailed'));

  function explain(text: string) {
    saving.forget();
    change({ reason: text });
  }

  async function remove() {
    cleanReason(reason);
    if (!(await confirmSave({ cash: await closedCash([entry], []) }))) return;
    const deleted = await orHeld(commitDraft(key, deleteEntry, entry, reason));
    onClose();
    if (deleted !== 'held') toastWithUndo(t('entries.wasDeleted', { entry: what }), () => bringBack(entry));
  }

  return (
    <Sheet
      title={t('entries.deleteTitle')}
      {...sheet}
      onSubmit={() => saving.run(remove)}
      footer={<SubmitButton variant="given" icon={Trash2} label={t('words.delete')} asks={asks} />}
    >
      <p>
        <strong>{endRightToLeft(what)}</strong> · {formatDate(entry.date)}
      </p>
      <TextField
        autoComplete="off"
        label={t('words.reason')}
        hint={t('entries.deleteHint')}
        error={saving.error}
        value={reason}
        onChange={explain}
      />
      <div className="cluster">
        {USUAL_REASONS.map((key) => t(`entries.reasons.${key}`)).map((text) => (
          <Chip key={text} chosen={text === reason} onClick={() => explain(text)}>
            {text}
          </Chip>
        ))}
      </div>
    </Sheet>
  );
}

import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCheques } from '../../data/cheques/use-cheques';
import { addCheque, editCheque } from '../../data/cheques/write-cheques';
import { commitDraft } from '../../data/commands';
import { useSheetDraft } from '../../data/drafts/use-sheet-draft';
import { useWillAsk } from '../../data/held/use-may';
import { newId } from '../../data/store/ids';
import { cleanNewRow } from '../../data/store/write-rows';
import { chequeText } from '../../i18n/cheque-words';
import { formatDate } from '../../i18n/dates';
import { twinOf } from '../../ledger/cheques/standing';
import { latinDigits } from '../../ledger/digits';
import type { Cheque } from '../../ledger/kinds/cheque';
import type { Customer } from '../../ledger/kinds/customer';
import { ENTRY_TYPES, type EntryType } from '../../ledger/kinds/entry';
import { formatRupees, groupedRupees, parseTypedRupees } from '../../ledger/money/money';
import { endRightToLeft } from '../../ledger/text';
import { AmountField } from '../../ui/controls/amount-field';
import { DateField } from '../../ui/controls/date-field';
import { TextField } from '../../ui/controls/field';
import { SaveError } from '../../ui/controls/save-error';
import { Segmented } from '../../ui/controls/segmented';
import { ask } from '../../ui/overlays/ask';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { SubmitButton } from '../../ui/overlays/form-sheet';
import { orHeld } from '../../ui/overlays/or-toast';
import { Sheet } from '../../ui/overlays/sheet';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';
import { useToday } from '../../ui/use-today';

type Typed = Record<'amount' | 'date' | 'number' | 'bank' | 'note', string> & { type: EntryType };

interface Props {
  account: Pick<Customer, 'id' | 'name' | 'kind'>;
  /** The one to correct. Without it, the form adds one. */
  cheque?: Cheque;
  onClose: () => void;
}

export function ChequeForm({ account, cheque, onClose }: Props) {
  const { t } = useTranslation();
  const today = useToday();
  const others = useCheques();
  const [opened] = useState(cheque);
  const [id] = useState(() => cheque?.id ?? newId());
  const { typed, change, sheet, key } = useSheetDraft<Typed>(`cheque-${opened?.id ?? account.id}`, onClose);
  const { type = opened?.type ?? (account.kind === 'supplier' ? 'expense' : 'income') } = typed;
  // A customer's cheques are nearly always on one bank, and so are the shop's own.
  const last = others?.findLast(
    (other) => other.type === type && (type === 'expense' || other.accountId === account.id),
  );
  const {
    amount = opened ? groupedRupees(opened.amountPaise) : '',
    date = opened?.date ?? today,
    number = opened?.number ?? '',
    bank = (opened ?? last)?.bank ?? '',
    note = opened?.note ?? '',
  } = typed;
  const asks = useWillAsk('cheque', opened ? 'edit' : 'add', opened);
  const saving = useAttempt(undefined, ['amountPaise', 'date', 'number', 'bank', 'note']);

  async function save() {
    const digits = latinDigits(number).replaceAll(' ', '');
    const details = { amountPaise: parseTypedRupees(amount) ?? NaN, date, number: digits, bank, note };
    const fields = { ...details, type, customerId: account.id };
    // A mistake is told before any question is asked.
    cleanNewRow('cheque', fields);
    const twin = digits !== opened?.number && twinOf({ ...fields, id, accountId: account.id }, others ?? []);
    if (twin) {
      const text = t('cheques.twin.text', {
        cheque: `${chequeText(twin)}, ${endRightToLeft(twin.name)}, ${formatDate(twin.date)}`,
      });
      if (!(await ask({ title: t('cheques.twin.title'), text, yes: t('cheques.twin.keep') }))) return;
    }
    if (!(await confirmSave({ dates: [{ date, use: date > today ? 'due' : 'happened', was: opened?.date }] }))) return;
    const outcome = await orHeld<unknown>(
      opened ? commitDraft(key, editCheque, opened, details) : commitDraft(key, addCheque, id, fields),
    );
    onClose();
    if (!opened && outcome !== 'held')
      showToast({ text: t('cheques.saved', { amount: formatRupees(details.amountPaise) }) });
  }

  return (
    <Sheet
      variant="drawer"
      title={opened ? t('cheques.edit') : `${t('cheques.one')} · ${account.name}`}
      {...sheet}
      onSubmit={() => others && saving.run(save)}
      footer={<SubmitButton busy={saving.busy || !others} asks={asks} />}
    >
      {!opened && (
        <Segmented
          label={t('entries.type')}
          value={type}
          options={ENTRY_TYPES.map((value) => ({
            value,
            label: t(`cheques.types.${value}`),
            tone: value === 'income' ? 'received' : 'given',
          }))}
          onChange={(type) => change({ type })}
        />
      )}
      <AmountField
        data-autofocus
        label={t('words.amount')}
        hint={opened ? undefined : t('cheques.addHint')}
        value={amount}
        error={saving.errorOf('amountPaise')}
        onChange={(amount) => change({ amount })}
      />
      <DateField
        label={t('cheques.date')}
        value={date}
        error={saving.errorOf('date')}
        onChange={(date) => change({ date })}
      />
      <TextField
        label={t('cheques.number')}
        inputMode="numeric"
        autoComplete="off"
        placeholder={t('words.optional')}
        value={number}
        error={saving.errorOf('number')}
        onChange={(number) => change({ number })}
      />
      <TextField
        label={t('cheques.bank')}
        autoCapitalize="words"
        placeholder={t('words.optional')}
        value={bank}
        error={saving.errorOf('bank')}
        onChange={(bank) => change({ bank })}
      />
      <TextField
        label={t('words.note')}
        autoComplete="off"
        placeholder={t('words.optional')}
        value={note}
        error={saving.errorOf('note')}
        onChange={(note) => change({ note })}
      />
      <SaveError error={saving.failure}>{saving.error}</SaveError>
    </Sheet>
  );
}

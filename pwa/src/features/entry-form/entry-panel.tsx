import { memo, useEffect, useRef, useState, type ComponentType, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { createStore, useStore, type StoreApi } from 'zustand';
import { useShallow } from 'zustand/react/shallow';
import { clearDraft, writeDraft } from '../../data/drafts/drafts';
import { useCustomer, useParty, type CustomerView } from '../../data/customers/use-customers';
import type { TrayProps } from '../../data/files/tray';
import { useWillAsk } from '../../data/held/use-may';
import { directionOf } from '../../i18n/money-words';
import { BahiError } from '../../ledger/bahi-error';
import { amountOf, paste, press } from '../../ledger/money/keypad';
import { isEveryday, meaningOf, type Party } from '../../ledger/entries/meaning';
import { plainRupees } from '../../ledger/money/money';
import type { Entry } from '../../ledger/kinds/entry';
import { afterPaint } from '../../ui/after-paint';
import { classNames } from '../../ui/class-names';
import { SubmitButton } from '../../ui/overlays/form-sheet';
import { orHeld } from '../../ui/overlays/or-toast';
import { SaveError } from '../../ui/controls/save-error';
import { noteKeys } from '../../ui/note-keys';
import { Sheet } from '../../ui/overlays/sheet';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';
import { AmountLine } from './amount-line';
import { DirectionSwitch } from './direction-switch';
import { DraftLimit } from './draft-limit';
import { EntryChips } from './entry-chips';
import { described, isWorthKeeping, PANEL_DRAFT, partyOf, withNote, withType, type EntryDraft } from './entry-draft';
import styles from './entry-panel.module.css';
import { Keypad } from './keypad';
import { NoteField } from './note-field';
import { Offers, useHabits, type Latest } from './offers';
import { saveEntry } from './save-entry';
import { savedToast } from './saved-toast';
import { TakenByChip } from './taken-by';

interface Props {
  first: EntryDraft;
  /** The customer whose page is open, so that the first frame has their name and limit. */
  known?: CustomerView;
  /** Their latest entries, if the panel was built ahead. */
  latest?: Latest;
  /** The camera, and the photos taken so far. */
  Files: ComponentType<TrayProps>;
  onClose: () => void;
  /** Opens the panel again on what was typed, after it was closed by mistake. */
  onResume: (draft: EntryDraft) => void;
  onShare: (entry: Entry) => void;
  /** With the keys that were pressed during the save. */
  onSaved: (draft: EntryDraft, typedAhead: string[]) => void;
  /** Where the toast's "Next customer" leads after this draft, if anywhere. */
  nextAfter: (draft: EntryDraft) => (() => void) | undefined;
}

export const EntryPanel = memo(function EntryPanel({ known, ...props }: Props) {
  const { first } = props;
  const [typed] = useState(() => createStore(() => first));
  const customerId = useStore(typed, (draft) => draft.customerId);
  const isKnown = known?.id === customerId;
  const stored = useCustomer(isKnown ? '' : customerId);
  const all = { ...props, typed, customer: isKnown ? known : stored };
  return first.editing ? <EditPanel {...all} editing={first.editing} /> : <MemoPanel {...all} />;
});

interface PanelProps extends Omit<Props, 'known'> {
  typed: StoreApi<EntryDraft>;
  customer: CustomerView | null | undefined;
  asks?: boolean;
  partyBefore?: Party;
}

/** Reads what only a change to an entry needs. */
function EditPanel({ editing, ...props }: PanelProps & { editing: Entry }) {
  return <Panel {...props} asks={useWillAsk('entry', 'edit', editing)} partyBefore={useParty(editing.customerId)} />;
}

// A panel that was built ahead is shown without being rendered again.
const MemoPanel = memo(Panel);

/** A key renders only what is inside these. */
function WithSum({ typed, children }: { typed: StoreApi<EntryDraft>; children: (sum: string) => ReactNode }) {
  return children(useStore(typed, ({ amount }) => amount));
}

function Panel({
  first,
  typed,
  customer,
  latest,
  Files,
  asks,
  partyBefore,
  onClose,
  onResume,
  onShare,
  onSaved,
  nextAfter,
}: PanelProps) {
  const { t } = useTranslation();
  const draft = useStore(
    typed,
    useShallow((whole) => ({ ...whole, amount: '' })),
  );
  const saving = useAttempt(t('entries.addFailed'), ['note'], { showsBusy: false });
  const amount = useRef<HTMLOutputElement>(null);
  const direction = directionOf(draft.type);
  const party = partyOf(draft, customer);
  const meaning = meaningOf(described(draft, party), party);
  const panel = useRef<HTMLDivElement>(null);
  useEffect(() => afterPaint(() => panel.current?.setAttribute('data-painted', '')), []);
  const habits = useHabits(first.editing ? '' : draft.customerId, draft.type, party, latest);

  function edit(fields: Partial<EntryDraft>) {
    // A key pressed during the save would store the draft again, after the save has cleared it.
    if (saving.isRunning()) return;
    if (saving.failure !== undefined) saving.forget();
    typed.setState(fields);
    void writeDraft(PANEL_DRAFT, typed.getState());
  }

  /** Otherwise Enter would press again whichever chip was used last. */
  const focusAmount = () => amount.current?.focus({ preventScroll: true });

  function take(offer: Partial<EntryDraft>) {
    focusAmount();
    edit(offer);
  }

  async function commit(typedAhead: () => string[]) {
    const whole = typed.getState();
    const entry = await orHeld(saveEntry(whole, { amountPaise: amountOf(whole.amount), draftKey: PANEL_DRAFT }));
    if (!entry) return;
    if (entry === 'held') return onClose();
    const toast = await savedToast(entry, first.editing, onShare, nextAfter(whole));
    // Taking away what has the focus lays the page out, and would do so halfway through the render.
    (document.activeElement as HTMLElement | null)?.blur();
    // Together, so that they are one render.
    onClose();
    showToast(toast);
    onSaved(whole, typedAhead());
  }

  const save = () =>
    saving.run(() => {
      const stopNoting = noteKeys(panel.current?.closest('dialog'));
      return commit(stopNoting).finally(stopNoting);
    });

  function close() {
    if (saving.isRunning()) return;
    const left = typed.getState();
    onClose();
    void clearDraft(PANEL_DRAFT);
    if (!isWorthKeeping(left)) return;
    const resume = () => writeDraft(PANEL_DRAFT, left).then(() => onResume(left));
    showToast({ text: t('entries.notSaved'), actions: [{ label: t('entries.resume'), onPress: resume }] });
  }

  function pasteAmount(text: string) {
    const sum = paste(typed.getState().amount, text);
    if (sum === null) void saving.run(() => Promise.reject(new BahiError('bad_amount')));
    else edit({ amount: sum });
  }

  function caption() {
    const name = draft.customerFixed && customer?.name;
    if (name)
      return isEveryday(meaning) ? t(`entries.party.${direction}`, { name }) : `${t(`meanings.${meaning}`)} · ${name}`;
    if (draft.customerId && customer === undefined) return '';
    const now = t(`meanings.${meaning}`);
    const before = first.editing && partyBefore !== undefined && meaningOf(first.editing, partyBefore);
    return before && before !== meaning ? t('entries.meantBefore', { before: t(`meanings.${before}`), now }) : now;
  }

  const captionText = caption();
  const isTaken = meaning === 'sale' || meaning === 'loan';
  const offeredNotes = draft.note === '' && isEveryday(meaning) ? habits.notes : [];

  return (
    <Sheet
      hideTitle
      quick
      title={t(first.editing ? 'entries.edit' : 'entries.add')}
      onClose={close}
      onSubmit={save}
      unsaved={false}
      footer={
        <div className={styles.footer}>
          <Files tray={draft.tray} onChange={(tray) => edit({ tray })} />
          <SubmitButton variant={direction} asks={asks} />
        </div>
      }
    >
      <div ref={panel} className={styles.panel}>
        <div className={classNames(styles.head, styles[direction])}>
          <div className={styles.top}>
            <DirectionSwitch
              value={draft.type}
              meaning={meaning}
              ofSupplier={party === 'supplier'}
              onChange={(type) => edit(withType(draft, party, type))}
            />
            {(isTaken || Boolean(draft.takenBy)) && (
              <TakenByChip
                value={draft.takenBy ?? ''}
                recent={habits.takers}
                onChange={(takenBy) => edit({ takenBy })}
              />
            )}
          </div>
          <WithSum typed={typed}>
            {(sum) => (
              <AmountLine
                ref={amount}
                sum={sum}
                direction={direction}
                caption={captionText}
                offeredPaise={isEveryday(meaning) ? habits.amountsPaise : []}
                onPick={(paise) => take({ amount: plainRupees(paise) })}
              />
            )}
          </WithSum>
        </div>
        {Boolean(customer?.creditLimitPaise) && (
          <WithSum typed={typed}>
            {(sum) => <DraftLimit draft={draft} amountPaise={amountOf(sum)} customer={customer} />}
          </WithSum>
        )}
        <SaveError error={saving.failure}>{saving.error}</SaveError>
        <EntryChips draft={draft} customer={customer} onChange={edit}>
          <div className={classNames(styles.noteLine, !draft.customerFixed && styles.beforeCustomer)}>
            <NoteField
              hideLabel
              className={styles.note}
              type="text"
              customer={customer}
              placeholder={t(offeredNotes.length > 0 ? 'words.note' : 'entries.noteHint')}
              error={saving.errorOf('note')}
              value={draft.note}
              onChange={(note) => edit(withNote(draft, party, note))}
            />
            <Offers
              of="notes"
              values={offeredNotes}
              textOf={String}
              letters={20}
              shortenedTo={10}
              onPick={(note) => take({ note })}
            />
          </div>
        </EntryChips>
        <Keypad
          onEnter={save}
          onPaste={pasteAmount}
          onKey={(key) => {
            // Before the change, since moving the focus lays out whatever has changed.
            if (!document.activeElement?.closest('[data-repeatable]')) focusAmount();
            edit({ amount: press(typed.getState().amount, key) });
          }}
        />
      </div>
    </Sheet>
  );
}

import { ChevronRight, Hash, ReceiptText, Trash2, Truck } from 'lucide-react';
import { useEffect, useRef, useState, type ComponentType, type KeyboardEvent } from 'react';
import { flushSync } from 'react-dom';
import { useNavigate } from 'react-router-dom';
import { closedCash } from '../../data/entries/closed-cash';
import { clearDraft, readDraft, writeDraft } from '../../data/drafts/drafts';
import { useCustomer } from '../../data/customers/use-customers';
import { useDraft } from '../../data/drafts/use-draft';
import { deliverTray } from '../../data/files/open-trays';
import type { TrayProps } from '../../data/files/tray';
import { useMay } from '../../data/held/use-may';
import { correctInvoice, useInvoice, type RememberedItem } from '../../data/invoices/use-invoices';
import { useProfile } from '../../data/profile/use-profile';
import { useBillWords } from '../../i18n/bill-words';
import { errorText } from '../../i18n/error-text';
import { stateName } from '../../i18n/invoice-words';
import { BahiError } from '../../ledger/bahi-error';
import { isInterState } from '../../ledger/invoices/invoice';
import { hasInvoices, planLacks } from '../../ledger/plans';
import { dotted } from '../../ledger/text';
import type { ProfileFields } from '../../ledger/kinds/profile';
import { classNames } from '../../ui/class-names';
import { Avatar } from '../../ui/display/avatar';
import { Button } from '../../ui/controls/button';
import { NotYours } from '../../ui/lists/not-yours';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { IconButton } from '../../ui/controls/icon-button';
import { LimitWarning } from '../../ui/display/limit-warning';
import { Loading } from '../../ui/lists/loading';
import { PageBar } from '../../ui/page-bar';
import { SaveError } from '../../ui/controls/save-error';
import { NotInPlan } from '../../ui/lists/not-in-plan';
import { showToast } from '../../ui/overlays/toast';
import { useAttempt } from '../../ui/use-attempt';
import { useToday } from '../../ui/use-today';
import { reckonCorrection } from './correction-draft';
import { CorrectionHeading, CorrectionPayments } from './editor-correction';
import { EditorFooter } from './editor-footer';
import { focusBeside, isComposing, withControl } from './editor-keys';
import { EditorLines } from './editor-lines';
import { filesOf, type EditorSide } from './editor-side';
import { EditorTotals, PaymentChoice } from './editor-totals';
import styles from './editor.module.css';
import { EditorGrid } from './grid/editor-grid';
import { useGrid } from './grid/use-grid';
import { DRAFTS, isWorthKeeping, type InvoiceDraft, type InvoiceForm } from './invoice-draft';
import { SeriesSheet } from './series-sheet';

type Picker = ComponentType<{
  title: string;
  only?: 'supplier';
  onPick: (customerId: string) => void;
  onClose: () => void;
}>;

export type Parts = { Picker: Picker; Files: ComponentType<TrayProps> };

interface Sided extends Parts {
  side: EditorSide;
  known: RememberedItem[] | undefined;
  /** Gives the draft to begin with. */
  start: (stored?: InvoiceDraft) => InvoiceDraft;
}

/** The editor that a sale and a purchase share. */
export function BillEditor({ known, start, ...parts }: Sided) {
  const { kind } = parts.side;
  const t = useBillWords(kind);
  const may = useMay();
  const shop = useProfile();
  const [stored, setStored] = useState<{ draft?: InvoiceDraft }>();
  useEffect(() => void readDraft<InvoiceDraft>(DRAFTS[kind]).then((draft) => setStored({ draft })), [kind]);

  if (!may.write) return <NotYours />;
  if (!shop || !known || !stored) return <Loading />;
  if (planLacks(shop, hasInvoices)) {
    return (
      <NotInPlan
        icon={ReceiptText}
        title={t('invoices.new')}
        text={t('invoices.locked', { plan: t('plans.names.standard') })}
      />
    );
  }
  return <Editor first={() => start(stored.draft)} shop={shop} known={known} {...parts} />;
}

interface Props extends Parts {
  side: EditorSide;
  first: () => InvoiceDraft;
  shop: ProfileFields;
  known: RememberedItem[];
}

function Editor({ side, first, shop, known, Picker, Files }: Props) {
  const { kind, Heading, Details } = side;
  const [key, list, isSale] = [DRAFTS[kind], `/${kind}s`, kind === 'invoice'];
  const t = useBillWords(kind);
  const navigate = useNavigate();
  const today = useToday();
  const kept = useDraft(key, first, { resume: false });
  const { draft } = kept;
  const customer = useCustomer(draft.customerId);
  const wrong = useInvoice(draft.correction?.id ?? '');
  const wrongCustomer = useCustomer(wrong?.invoice.customerId ?? '');
  const [sheet, setSheet] = useState<'customer' | 'series'>();
  const [tried, setTried] = useState(false);
  const saving = useAttempt();
  const page = useRef<HTMLDivElement>(null);
  const isGrid = useGrid();

  const reckoning = side.reckon(draft, shop, customer ?? null, today);
  const { sale } = reckoning;
  const typed = draft.correction;
  const isSameAccount = customer?.id === wrongCustomer?.id;
  // Until its customer has been read, the wrong invoice would pass for someone else's, and carry other payments over.
  const corrected =
    wrongCustomer === undefined
      ? undefined
      : typed && wrong && reckonCorrection({ ...draft, correction: typed }, wrong, reckoning, { isSameAccount, today });
  const faults = { ...reckoning.faults, ...corrected?.faults };
  const form: InvoiceForm = {
    ...reckoning,
    draft,
    // A key that lands during the save would store the draft again after it was cleared.
    change: (fields) => void (saving.isRunning() || kept.change(fields)),
    errorOf: (field, early) => ((tried || early) && faults[field] ? errorText(faults[field]) : undefined),
  };
  const correcting = typed && corrected && { form, typed, reckoning: corrected };

  const isReady = customer !== undefined && !(typed && corrected === undefined);

  async function issue() {
    if (Object.keys(faults).length > 0) {
      flushSync(() => setTried(true));
      const fault = page.current?.querySelector<HTMLElement>('[aria-invalid], [role="alert"]');
      fault?.closest('details')?.setAttribute('open', '');
      fault?.scrollIntoView({ block: 'center' });
      return fault?.focus();
    }
    if (side.confirm && !(await side.confirm(form))) return;
    const issued = await (typed ? correct() : side.save(form, today));
    if (!issued) return;
    const { tray } = kept.current();
    if (tray) void deliverTray(tray, filesOf(issued));
    await navigate(`${list}/${issued.id}`, { replace: true });
  }

  async function correct() {
    if (!corrected) throw new BahiError('invoice_not_found');
    const { invoice, correction, cash } = corrected;
    const dates = [
      { date: sale.date, use: 'happened', was: invoice.date },
      { date: correction.paid.amountPaise > 0 ? correction.paid.date : '', use: 'happened', was: cash.before[0]?.date },
    ] as const;
    const sure = await confirmSave({ dates: [...dates], cash: await closedCash(cash.before, cash.after) });
    return sure && (await correctInvoice(invoice.id, correction, key));
  }

  async function deleteDraft() {
    await clearDraft(key);
    await navigate(list, { replace: true });
    const undo = () => void writeDraft(key, draft).then(() => navigate(`${list}/new`));
    showToast({ text: t('invoices.editor.draftDeleted'), actions: [{ label: t('words.undo'), onPress: undo }] });
  }

  function pick(customerId: string) {
    flushSync(() => setSheet(undefined));
    if (customerId !== draft.customerId)
      form.change({ customerId, buyer: {}, placeOfSupply: '', deliveryAddress: '', dueDate: '' });
    // The focus is back where it was. On the button, the next Enter would only open the list again.
    const focused = document.activeElement;
    if (isGrid && page.current && focused instanceof HTMLButtonElement) focusBeside(focused, page.current);
  }

  /** Enter alone only moves on. Issuing cannot be undone, so it takes the button or Ctrl+Enter. */
  function onKeyDown(event: KeyboardEvent) {
    const { key, target, currentTarget } = event;
    // React bubbles a sheet's keys through its portal.
    if (event.defaultPrevented || isComposing(event) || !currentTarget.contains(target as Node)) return;
    if (key === 'F2') setSheet('customer');
    else if (key !== 'Enter') return;
    else if (withControl(event)) void (isReady && !event.repeat && saving.run(issue));
    else if (isGrid && target instanceof HTMLInputElement) focusBeside(target, currentTarget, event.shiftKey);
    else return;
    event.preventDefault();
  }

  const party = isSale ? sale.buyer : reckoning.bill.seller;
  const buyer = party.name || (draft.customerId || !isSale ? '' : t('invoices.walkIn'));
  const choose = t(isSale ? 'invoices.editor.choose' : 'purchases.chooseSupplier');
  const { bill } = reckoning;
  // These decide the tax, and are otherwise folded away in the details.
  const elsewhere = reckoning.dealer === 'regular' && isInterState(bill) && stateName(t, bill.placeOfSupply);
  const taxedAs = isSale && dotted([party.gstin, elsewhere]);
  const { payablePaise } = bill.totals;
  const addedPaise = corrected?.addedPaise ?? payablePaise - (sale.paidPaise || 0);
  return (
    <div ref={page} tabIndex={-1} className={classNames(styles.editor, isGrid && styles.roomy)} onKeyDown={onKeyDown}>
      <PageBar title={t(typed ? 'invoices.correct.heading' : 'invoices.new')} back={list} hideBottomBar>
        {isSale && <IconButton icon={Hash} label={t('invoices.series.title')} onClick={() => setSheet('series')} />}
        {isWorthKeeping(draft) && (
          <IconButton icon={Trash2} label={t('invoices.editor.deleteDraft')} onClick={deleteDraft} />
        )}
      </PageBar>
      <div className={`page ${styles.parts}`}>
        <div className="stack">
          {correcting && <CorrectionHeading {...correcting} />}
          <button type="button" className={`card ${styles.buyer}`} onClick={() => setSheet('customer')}>
            {buyer || isSale ? <Avatar name={buyer} /> : <Truck size={24} className={styles.nobody} />}
            <span>
              <span className="muted small">{t('invoices.editor.billTo')}</span>{' '}
              <b>{buyer || (!draft.customerId && choose)}</b>
              {taxedAs && <span className="muted small"> {taxedAs}</span>}
            </span>
            <ChevronRight size={20} />
          </button>
          {Heading && <Heading form={form} />}
          {isGrid ? <EditorGrid form={form} known={known} /> : <EditorLines form={form} known={known} />}
        </div>
        <div className="stack">
          {correcting && <CorrectionPayments {...correcting} />}
          {!typed && (
            <section aria-label={t('invoices.editor.payment')} className="card stack">
              <PaymentChoice form={form} />
            </section>
          )}
          <Details form={form} />
          <Files tray={draft.tray} onChange={(tray) => form.change({ tray })} />
        </div>
        <EditorTotals form={form} />
      </div>
      <EditorFooter
        form={form}
        correction={corrected?.correction}
        roomy={isGrid}
        notices={
          <>
            <SaveError error={saving.failure}>{saving.error}</SaveError>
            {isSale && customer && addedPaise > 0 && (
              <div className={styles.warning}>
                <LimitWarning of={customer} morePaise={addedPaise} />
              </div>
            )}
          </>
        }
      >
        <Button variant="primary" disabled={!isReady} busy={saving.busy} onClick={() => saving.run(issue)}>
          {t(isSale ? 'invoices.editor.issue' : 'words.save')}
        </Button>
      </EditorFooter>
      {sheet === 'customer' && (
        <Picker
          title={choose}
          only={isSale ? undefined : 'supplier'}
          onPick={pick}
          onClose={() => setSheet(undefined)}
        />
      )}
      {sheet === 'series' && <SeriesSheet onClose={() => setSheet(undefined)} />}
    </div>
  );
}

import { Ban, Copy, FileX, Plus, Printer, Undo2 } from 'lucide-react';
import { useState, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useNavigate, useParams } from 'react-router-dom';
import { readDraft, writeDraft } from '../../data/drafts';
import { useInvoice, type InvoiceView } from '../../data/use-invoices';
import { useSyncStatus } from '../../data/use-sync-status';
import { errorText } from '../../i18n/error-text';
import { isCreditNote } from '../../ledger/invoice';
import { Action, ActionRow } from '../../ui/action-row';
import { Button, ButtonLink } from '../../ui/button';
import { EmptyState } from '../../ui/empty-state';
import { IconLink } from '../../ui/icon-button';
import { Loading } from '../../ui/loading';
import { Notice } from '../../ui/notice';
import { PageBar } from '../../ui/page-bar';
import { Question } from '../../ui/question';
import { CancelSheet } from './cancel-sheet';
import { CreditSheet } from './credit-sheet';
import { copyOf, INVOICE_DRAFT, isWorthKeeping, type InvoiceDraft } from './invoice-draft';
import { InvoiceFace } from './invoice-face';
import styles from './invoices.module.css';
import { PaymentSheet } from './payment-sheet';
import { PrintSheet } from './print-sheet';

export function InvoicePage() {
  const { t } = useTranslation();
  const view = useInvoice(useParams().id ?? '');
  const syncing = useSyncStatus().state === 'syncing';
  return (
    <>
      <PageBar title={view?.invoice.number} back="/invoices" hideBottomBar>
        <IconLink icon={Plus} label={t('invoices.new')} to="/invoices/new" />
      </PageBar>
      {view && <Shown key={view.invoice.id} view={view} />}
      {!view && (view === undefined || syncing) && <Loading />}
      {view === null && !syncing && (
        <EmptyState icon={FileX} title={t('errors.invoice_not_found')} text={t('invoices.view.missingHint')}>
          <ButtonLink to="/invoices">{t('invoices.view.seeAll')}</ButtonLink>
        </EmptyState>
      )}
    </>
  );
}

function Shown({ view }: { view: InvoiceView }) {
  const { t } = useTranslation();
  const navigate = useNavigate();
  const [sheet, setSheet] = useState<'print' | 'payment' | 'credit' | 'cancel' | 'copy'>();
  const close = () => setSheet(undefined);
  // The footer's buttons lie under Issue, and the second tap of a double tap must not press them.
  const open = (name: typeof sheet) => (event: MouseEvent) => event.detail < 2 && setSheet(name);
  const { invoice, creditedPaise, duePaise } = view;
  const isNote = isCreditNote(invoice);
  const twin = !invoice.cancelled && view.twins.find(({ cancelled }) => !cancelled);

  async function copy() {
    await writeDraft(INVOICE_DRAFT, copyOf(invoice));
    await navigate('/invoices/new');
  }

  async function askOrCopy() {
    if (isWorthKeeping(await readDraft<InvoiceDraft>(INVOICE_DRAFT))) setSheet('copy');
    else await copy();
  }

  return (
    <div className={styles.scroller}>
      <div className={`page ${styles.grow}`}>
        {twin && (
          <Notice tone="warn" action={<ButtonLink to={`/invoices/${twin.id}`}>{t('invoices.view.twin')}</ButtonLink>}>
            {errorText('number_repeated')}
          </Notice>
        )}
        {view.overCredited && <Notice tone="warn">{errorText('over_credited')}</Notice>}
        <InvoiceFace view={view} />
        <ActionRow>
          {!isNote && !invoice.cancelled && creditedPaise < invoice.totals.payablePaise && (
            <Action icon={Undo2} onClick={() => setSheet('credit')}>
              {t('invoices.credit.title')}
            </Action>
          )}
          {!isNote && (
            <Action icon={Copy} onClick={askOrCopy}>
              {t('invoices.view.copy')}
            </Action>
          )}
          {!invoice.cancelled && (
            <Action icon={Ban} onClick={() => setSheet('cancel')}>
              {t(isNote ? 'invoices.cancel.note' : 'invoices.cancel.title')}
            </Action>
          )}
        </ActionRow>
      </div>
      <div className={styles.footer}>
        {duePaise > 0 && (
          <Button variant="received" onClick={open('payment')}>
            {t('invoices.view.receive')}
          </Button>
        )}
        <Button variant="primary" icon={duePaise > 0 ? undefined : Printer} onClick={open('print')}>
          {t('invoices.view.print')}
        </Button>
      </div>
      {sheet === 'print' && <PrintSheet view={view} onClose={close} />}
      {sheet === 'payment' && <PaymentSheet view={view} onClose={close} />}
      {sheet === 'credit' && <CreditSheet view={view} onClose={close} />}
      {sheet === 'cancel' && <CancelSheet view={view} onClose={close} />}
      {sheet === 'copy' && (
        <Question title={t('invoices.view.copy')} yes={t('invoices.view.copy')} onYes={copy} onClose={close}>
          <p>{t('invoices.view.replaceDraft')}</p>
        </Question>
      )}
    </div>
  );
}

import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { cancelInvoice, type InvoiceView } from '../../data/use-invoices';
import { errorText } from '../../i18n/error-text';
import { isCreditNote } from '../../ledger/invoice';
import { formatRupees } from '../../ledger/money';
import { Button } from '../../ui/button';
import { FormError, TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Sheet } from '../../ui/sheet';
import { useAttempt } from '../../ui/use-attempt';

export function CancelSheet({ view: { invoice, creditedPaise }, onClose }: { view: InvoiceView; onClose: () => void }) {
  const { t } = useTranslation();
  const [reason, setReason] = useState('');
  const saving = useAttempt(undefined, ['reason']);
  const title = t(isCreditNote(invoice) ? 'invoices.cancel.note' : 'invoices.cancel.title');

  if (creditedPaise > 0) {
    return (
      <Sheet title={title} onClose={onClose}>
        <Notice tone="warn">{errorText('invoice_credited')}</Notice>
      </Sheet>
    );
  }
  return (
    <Sheet
      title={title}
      onClose={onClose}
      onSubmit={() => saving.run(() => cancelInvoice(invoice.id, reason).then(onClose))}
      footer={
        <Button block type="submit" variant="danger" busy={saving.busy}>
          {title}
        </Button>
      }
    >
      <p>{t('invoices.cancel.text', { number: invoice.number })}</p>
      {invoice.paidPaise > 0 && (
        <Notice tone="warn">{t('invoices.cancel.paid', { amount: formatRupees(invoice.paidPaise) })}</Notice>
      )}
      {invoice.dealer !== 'unregistered' && !isCreditNote(invoice) && (
        <p className="muted small">{t('invoices.cancel.filed')}</p>
      )}
      <TextField
        data-autofocus
        autoComplete="off"
        label={t('words.reason')}
        error={saving.errorOf('reason')}
        value={reason}
        onChange={({ target }) => setReason(target.value)}
      />
      <FormError>{saving.error}</FormError>
    </Sheet>
  );
}

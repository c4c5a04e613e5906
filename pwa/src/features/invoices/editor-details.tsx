import type { ChangeEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { stateName } from '../../i18n/invoice-words';
import type { Party } from '../../ledger/invoice';
import { DateField, TextArea, TextField } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { StateField } from '../../ui/state-field';
import type { InvoiceForm } from './invoice-draft';
import styles from './invoices.module.css';

/** From this taxable value, an invoice to a buyer with no GSTIN must say who and where they are. */
const NAMED_BUYER_PAISE = 5_000_000;

/** What GST rules ask of this invoice and it lacks. None stops the sale: the owner may know better. */
function shortfalls({ dealer, sale, bill }: InvoiceForm) {
  if (dealer === 'unregistered') return [];
  const { buyer, items } = sale;
  const taxed = items.filter(({ rateBp }) => rateBp > 0).length;
  const isLarge = bill.totals.taxablePaise >= NAMED_BUYER_PAISE;
  const wanted = {
    needsShopAddress: bill.seller.address === '',
    needsAddress: (isLarge || buyer.gstin !== '') && !(buyer.name && buyer.address),
    needsHsn: buyer.gstin !== '' && items.some(({ hsn }) => hsn === ''),
    mixed: buyer.gstin !== '' && taxed > 0 && taxed < items.length,
  };
  return (Object.keys(wanted) as (keyof typeof wanted)[]).filter((name) => wanted[name]);
}

export function EditorDetails({ form }: { form: InvoiceForm }) {
  const { t } = useTranslation();
  const { draft, change, errorOf, sale, dealer } = form;
  const ofBuyer = (field: keyof Party) => ({
    autoComplete: 'off',
    value: sale.buyer[field],
    error: errorOf(`buyer.${field}`),
    onChange: ({ target }: ChangeEvent<HTMLInputElement>) =>
      change({ buyer: { ...draft.buyer, [field]: target.value } }),
  });

  return (
    <>
      <details className={`card ${styles.details}`}>
        <summary>{t('invoices.editor.more')}</summary>
        <div className="stack">
          <DateField
            label={t('words.date')}
            value={sale.date}
            error={errorOf('date')}
            onChange={({ target }) => change({ date: target.value })}
          />
          <TextField {...ofBuyer('name')} label={t('invoices.editor.buyerName')} autoCapitalize="words" />
          <TextField {...ofBuyer('phone')} label={t('words.phone')} type="tel" />
          <TextField {...ofBuyer('address')} label={t('words.address')} />
          {dealer !== 'unregistered' && (
            <TextField
              {...ofBuyer('gstin')}
              label={t('invoices.editor.buyerGstin')}
              autoCapitalize="characters"
              spellCheck={false}
            />
          )}
          {dealer === 'regular' && (
            <>
              <StateField
                label={t('invoices.paper.placeOfSupply')}
                none={stateName(t, form.usualPlace) || undefined}
                value={draft.placeOfSupply}
                onChange={(placeOfSupply) => change({ placeOfSupply })}
              />
              <TextField
                label={t('invoices.paper.deliverTo')}
                placeholder={t('words.optional')}
                value={draft.deliveryAddress}
                error={errorOf('deliveryAddress')}
                onChange={({ target }) => change({ deliveryAddress: target.value })}
              />
            </>
          )}
          <TextArea
            rows={2}
            label={t('words.note')}
            value={draft.note}
            error={errorOf('note')}
            onChange={({ target }) => change({ note: target.value })}
          />
        </div>
      </details>
      {shortfalls(form).map((name) => (
        <Notice key={name} tone="warn">
          {t(`invoices.editor.${name}`)}
        </Notice>
      ))}
    </>
  );
}

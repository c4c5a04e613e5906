import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { useMemo, useRef, useState, type FocusEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { RememberedItem } from '../../data/invoices/use-invoices';
import { dotted } from '../../ledger/text';
import { AmountField } from '../../ui/controls/amount-field';
import { Chip } from '../../ui/controls/chip';
import { TextField } from '../../ui/controls/field';
import { IconButton } from '../../ui/controls/icon-button';
import { SelectField } from '../../ui/controls/select-field';
import styles from './editor.module.css';
import { isInOtherUnit, type InvoiceForm, type LineDraft } from './invoice-draft';
import { removeLine } from './line-changes';
import { itemsLike, lineForm, SLABS } from './line-form';

export const UNITS_ID = 'invoice-units';

const OTHER = 'other';
const SUGGESTIONS = 4;

const selectAll = (event: FocusEvent<HTMLInputElement>) => event.target.select();

interface Props {
  form: InvoiceForm;
  line: LineDraft;
  place: number;
  known: RememberedItem[];
}

export function EditorLine({ form, line, place, known }: Props) {
  const { t } = useTranslation();
  const [wantsMore, setWantsMore] = useState(line.discount !== '');
  const [ownRate, setOwnRate] = useState(false);
  const [seeking, setSeeking] = useState(false);
  const quantity = useRef<HTMLInputElement>(null);
  const suggested = useMemo(
    () => (seeking ? itemsLike(line.name, known, SUGGESTIONS) : []),
    [seeking, line.name, known],
  );
  const { change, recall, recallByName, priceOf, errorOf, amount, typing } = lineForm(form, line, known);
  const more = wantsMore || Boolean(errorOf('unit') ?? errorOf('hsn') ?? errorOf('discount'));

  function choose(item: RememberedItem) {
    recall(item);
    setSeeking(false);
    quantity.current?.focus();
  }

  return (
    <div
      role="group"
      aria-label={t('invoices.editor.itemNumber', { number: place + 1 })}
      className={`card ${styles.line}`}
    >
      <div className={styles.lineName}>
        <TextField
          {...typing('name')}
          hideLabel
          label={t('invoices.editor.item')}
          placeholder={t('invoices.editor.item')}
          error={errorOf('name')}
          onInput={() => setSeeking(true)}
          onBlur={recallByName}
        />
        <IconButton
          icon={X}
          label={t('invoices.editor.remove')}
          tabIndex={-1}
          onClick={() => form.change(removeLine(line.id))}
        />
      </div>
      {suggested.length > 0 && (
        <div
          role="group"
          aria-label={t(form.draft.purchase ? 'purchases.bought' : 'invoices.editor.remembered')}
          className="cluster"
        >
          {suggested.map((item) => (
            <Chip key={item.itemId ?? item.name} chosen onClick={() => choose(item)}>
              {dotted([item.name, priceOf(item)])}
            </Chip>
          ))}
        </div>
      )}
      <div className={styles.figures} onInput={() => setSeeking(false)}>
        <TextField
          {...typing('quantity')}
          ref={quantity}
          inputMode="decimal"
          label={t('invoices.editor.quantity')}
          error={errorOf('quantity')}
          onFocus={selectAll}
        />
        <AmountField
          {...typing('price')}
          label={t('invoices.editor.price')}
          error={errorOf('price')}
          onFocus={selectAll}
        />
        {form.dealer === 'regular' &&
          (ownRate || !['', ...SLABS].includes(line.rate) ? (
            <TextField
              {...typing('rate')}
              autoFocus={ownRate}
              inputMode="decimal"
              label={t('invoices.editor.rate')}
              error={errorOf('rate')}
              onFocus={() => setOwnRate(true)}
            />
          ) : (
            <SelectField
              label={t('invoices.editor.rate')}
              error={errorOf('rate') && t('invoices.editor.needsRate')}
              value={line.rate}
              onChange={(value) => (setOwnRate(value === OTHER), change({ rate: value === OTHER ? '' : value }))}
            >
              <option value="" disabled>
                –
              </option>
              {SLABS.map((rate) => (
                <option key={rate}>{rate}</option>
              ))}
              <option value={OTHER}>{t('invoices.editor.otherRate')}</option>
            </SelectField>
          ))}
      </div>
      {more && (
        <div className={styles.figures}>
          <TextField {...typing('unit')} list={UNITS_ID} label={t('invoices.editor.unit')} error={errorOf('unit')} />
          <TextField
            {...typing('discount')}
            inputMode="decimal"
            label={t('invoices.editor.lineDiscount')}
            error={errorOf('discount')}
          />
          {form.dealer !== 'unregistered' && (
            <TextField {...typing('hsn')} inputMode="numeric" label={t('invoices.editor.hsn')} error={errorOf('hsn')} />
          )}
        </div>
      )}
      {isInOtherUnit(line) && <p className="muted small">{t('items.otherUnit', { unit: line.listed?.unit })}</p>}
      <div className={styles.lineFoot}>
        <button type="button" aria-expanded={more} onClick={() => setWantsMore(!more)}>
          {more ? <ChevronUp size={18} /> : <ChevronDown size={18} />}
          {dotted([
            line.unit || t('invoices.editor.unit'),
            t('invoices.paper.discount'),
            form.dealer !== 'unregistered' && `HSN ${line.hsn}`,
          ])}
        </button>
        <span className="amount">{amount}</span>
      </div>
    </div>
  );
}

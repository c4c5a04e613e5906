import { ChevronDown, ChevronUp, X } from 'lucide-react';
import { useMemo, useRef, useState, type FocusEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { RememberedItem } from '../../data/invoices/use-invoices';
import { lineAmount } from '../../i18n/invoice-words';
import { formatRupees } from '../../ledger/money/money';
import { textFinder } from '../../ledger/search/search';
import { trim } from '../../ledger/text';
import { AmountField } from '../../ui/controls/amount-field';
import { Chip } from '../../ui/controls/chip';
import { TextField } from '../../ui/controls/field';
import { IconButton } from '../../ui/controls/icon-button';
import { SelectField } from '../../ui/controls/select-field';
import { blankLine, recalled, type InvoiceForm, type LineDraft } from './invoice-draft';
import styles from './invoices.module.css';

export const UNITS_ID = 'invoice-units';

const SLABS = ['0', '5', '18', '40'];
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
  const suggested = useMemo(() => {
    if (!seeking || trim(line.name) === '') return [];
    const finds = textFinder(line.name);
    return known.filter(({ name }) => finds(name)).slice(0, SUGGESTIONS);
  }, [seeking, line.name, known]);

  const counted = form.filled.indexOf(line);
  const priced = form.bill.lines[counted];
  const errorOf = (field: string) => form.errorOf(`lines.${counted}.${field}`);
  const more = wantsMore || Boolean(errorOf('unit') ?? errorOf('hsn') ?? errorOf('discountBp'));
  const change = (fields: Partial<LineDraft>) =>
    form.change(({ lines }) => ({
      lines: lines.map((other) => (other.id === line.id ? { ...other, ...fields } : other)),
    }));
  const typing = (field: Exclude<keyof LineDraft, 'source'>) => ({
    value: line[field],
    autoComplete: 'off',
    enterKeyHint: 'next' as const,
    onChange: (text: string) => change({ [field]: text }),
  });

  function recall(item: RememberedItem) {
    change(recalled(item, form.draft.pricesIncludeTax));
    setSeeking(false);
  }

  /** A name typed in full is as good as a tap on it. */
  function leaveName() {
    const item = known.find(({ name }) => name.toLowerCase() === trim(line.name).toLowerCase());
    if (item && line.price === '') change(recalled(item, form.draft.pricesIncludeTax));
  }

  function remove() {
    form.change(({ lines }) => ({
      lines: lines.length > 1 ? lines.filter(({ id }) => id !== line.id) : [blankLine()],
    }));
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
          name="item"
          hideLabel
          label={t('invoices.editor.item')}
          placeholder={t('invoices.editor.item')}
          error={errorOf('name')}
          onInput={() => setSeeking(true)}
          onBlur={leaveName}
        />
        <IconButton icon={X} label={t('invoices.editor.remove')} tabIndex={-1} onClick={remove} />
      </div>
      {suggested.length > 0 && (
        <div role="group" aria-label={t('invoices.editor.remembered')} className="cluster">
          {suggested.map((item) => (
            <Chip key={item.name} chosen onClick={() => (recall(item), quantity.current?.focus())}>
              {item.name} · ₹{recalled(item, form.draft.pricesIncludeTax).price}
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
          error={errorOf('quantityMilli')}
          onFocus={selectAll}
        />
        <AmountField
          label={t('invoices.editor.price')}
          enterKeyHint="next"
          value={line.price}
          error={errorOf('unitPricePaise')}
          onChange={(price) => change({ price })}
          onFocus={selectAll}
        />
        {form.dealer === 'regular' &&
          (ownRate || !['', ...SLABS].includes(line.rate) ? (
            <TextField
              {...typing('rate')}
              autoFocus={ownRate}
              inputMode="decimal"
              label={t('invoices.editor.rate')}
              error={errorOf('rateBp')}
              onFocus={() => setOwnRate(true)}
            />
          ) : (
            <SelectField
              label={t('invoices.editor.rate')}
              error={errorOf('rateBp') && t('invoices.editor.needsRate')}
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
            error={errorOf('discountBp')}
          />
          {form.dealer !== 'unregistered' && (
            <TextField {...typing('hsn')} inputMode="numeric" label={t('invoices.editor.hsn')} error={errorOf('hsn')} />
          )}
        </div>
      )}
      <div className={styles.lineFoot}>
        <button type="button" aria-expanded={more} onClick={() => setWantsMore(!more)}>
          {more ? <ChevronUp size={18} /> : <ChevronDown size={18} />}
          {[
            line.unit || t('invoices.editor.unit'),
            t('invoices.paper.discount'),
            form.dealer !== 'unregistered' && `HSN ${line.hsn}`,
          ]
            .filter(Boolean)
            .join(' · ')}
        </button>
        <span className="amount">{formatRupees(priced ? lineAmount(priced) : 0)}</span>
      </div>
    </div>
  );
}

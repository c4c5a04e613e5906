import { CornerDownLeft } from 'lucide-react';
import { useMemo, useRef, type FormEvent, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { errorText } from '../../i18n/error-text';
import { BahiError } from '../../ledger/bahi-error';
import { doublesFinder } from '../../ledger/customers/doubles';
import type { Customer } from '../../ledger/kinds/customer';
import { AmountField } from '../../ui/controls/amount-field';
import { Button } from '../../ui/controls/button';
import { classNames } from '../../ui/class-names';
import { DoubleNotice } from '../../ui/display/double-notice';
import { TextField } from '../../ui/controls/field';
import { SaveError } from '../../ui/controls/save-error';
import { Segmented } from '../../ui/controls/segmented';
import { STANDINGS, usePaperRows } from './paper-rows';
import styles from './paper.module.css';

const FIELDS = ['name', 'phone', 'amountPaise'] as const;
type Field = (typeof FIELDS)[number];

const fieldOf = (failure: unknown) => FIELDS.find((field) => failure instanceof BahiError && failure.field === field);

export function PaperForm({ customers }: { customers: Customer[] }) {
  const { t } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  const { row, failure, type, save } = usePaperRows();
  const faulty = fieldOf(failure);
  const error = failure === undefined ? undefined : errorText(failure);
  const [double] = useMemo(() => doublesFinder(customers), [customers])(row);

  const focus = (field: Field) => form.current?.querySelector<HTMLInputElement>(`[name=${field}]`)?.focus();
  const input = (field: Field) => ({ name: field, autoComplete: 'off', error: field === faulty ? error : undefined });

  function moveOn(event: KeyboardEvent, next: Field) {
    if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
    event.preventDefault();
    focus(next);
  }

  async function submit(event: FormEvent) {
    event.preventDefault();
    // Within the tap, or a phone puts its keyboard away.
    focus('name');
    const field = fieldOf(await save());
    if (field) focus(field);
  }

  return (
    <form ref={form} noValidate className={classNames('card', styles.form)} onSubmit={submit}>
      <TextField
        {...input('name')}
        autoFocus
        className={styles.name}
        label={t('words.name')}
        autoCapitalize="words"
        enterKeyHint="next"
        value={row.name}
        onChange={(name) => type({ name })}
        onKeyDown={(event) => moveOn(event, 'phone')}
      />
      <TextField
        {...input('phone')}
        label={t('words.phone')}
        type="tel"
        enterKeyHint="next"
        placeholder={t('words.optional')}
        value={row.phone}
        onChange={(phone) => type({ phone })}
        onKeyDown={(event) => moveOn(event, 'amountPaise')}
      />
      <AmountField
        {...input('amountPaise')}
        label={t('paper.balance')}
        enterKeyHint="go"
        value={row.balance}
        onChange={(balance) => type({ balance })}
      />
      <div className={styles.rest}>
        <Segmented
          label={t('customers.whoOwes')}
          value={row.standing}
          options={STANDINGS.map((value) => ({
            value,
            label: t(`words.${value}`),
            tone: value === 'toCollect' ? 'given' : 'received',
          }))}
          onChange={(standing) => type({ standing })}
        />
        {row.standing === 'toPay' && <p className="muted small">{t('paper.asSupplier')}</p>}
        {double && <DoubleNotice double={double} />}
        {!faulty && <SaveError error={failure}>{error}</SaveError>}
        <Button type="submit" variant="primary" icon={CornerDownLeft}>
          {t('paper.saveAndNext')}
        </Button>
      </div>
    </form>
  );
}

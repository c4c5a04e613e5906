import { CornerDownLeft } from 'lucide-react';
import { useMemo, useRef, useState, type FormEvent, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { commitDraft } from '../../../data/commands';
import type { HomeOrder } from '../../../data/deliveries/read-orders';
import { addHome } from '../../../data/deliveries/set-up';
import { draftKey } from '../../../data/drafts/tab';
import { useDraft } from '../../../data/drafts/use-draft';
import { newId } from '../../../data/store/ids';
import { BahiError } from '../../../ledger/bahi-error';
import { doublesFinder } from '../../../ledger/customers/doubles';
import { checkPhone } from '../../../ledger/customers/phone';
import { addDays, localDate } from '../../../ledger/dates';
import type { Customer } from '../../../ledger/kinds/customer';
import { formatRupees, parseOptionalRupees } from '../../../ledger/money/money';
import { AmountField } from '../../../ui/controls/amount-field';
import { Button, ButtonLink } from '../../../ui/controls/button';
import { TextField } from '../../../ui/controls/field';
import { SaveError } from '../../../ui/controls/save-error';
import { DoubleNotice } from '../../../ui/display/double-notice';
import { useAttempt } from '../../../ui/use-attempt';
import styles from './add.module.css';
import { readCharge, readQuantity } from '../orders/order-draft';
import forms from '../orders/orders.module.css';
import { QuantityField } from '../orders/quantity-field';
import { isCharge } from '../products';
import rows from '../rows.module.css';
import { takersOf, type Offer } from './offer';

const DRAFT = draftKey('new-home');
const FIELDS = ['name', 'phone', 'quantityMilli', 'ratePaise', 'amountPaise'] as const;

const blank = () => ({
  customerId: newId(),
  orderId: newId(),
  name: '',
  phone: '',
  quantity: '1',
  amount: '',
  dues: '',
});

type Props = { head: ReactNode; offer: Offer; customers: Customer[]; orders: HomeOrder[] };

/** Adds one customer and their order at each Enter. */
export function NewHomes({ head, offer, customers, orders }: Props) {
  const { t } = useTranslation();
  const form = useRef<HTMLFormElement>(null);
  const { draft, change, replace, current } = useDraft(DRAFT, blank);
  const attempt = useAttempt(undefined, FIELDS, { showsBusy: false });
  const [last, setLast] = useState('');
  const [double] = useMemo(() => doublesFinder(customers), [customers])({ ...draft, id: draft.customerId });
  const focus = (field?: string) => form.current?.querySelector<HTMLElement>(`[name=${field}]`)?.focus();
  const input = (name: (typeof FIELDS)[number]) => ({ name, autoComplete: 'off', error: attempt.errorOf(name) });

  async function save() {
    const typed = current();
    const { customerId, orderId, name, phone, quantity, amount, dues } = typed;
    try {
      checkPhone(phone);
      const own = isCharge(offer)
        ? { ratePaise: amount.trim() ? readCharge(amount) : offer.ratePaise }
        : { quantityMilli: readQuantity(quantity) };
      const amountPaise = parseOptionalRupees(dues);
      if (amountPaise === null) throw new BahiError('bad_amount', { field: 'amountPaise' });
      // Old dues come before the first delivery, also when earlier days are yet to be marked.
      const since = offer.startDate < localDate() && { date: addDays(offer.startDate, -1) };
      const opening = amountPaise ? ({ type: 'expense', amountPaise, ...since } as const) : undefined;
      const order = { id: orderId, fields: { ...offer, ...own } };
      // Before the disk has answered, so that a quick typist loses no key.
      replace(blank());
      await commitDraft(DRAFT, addHome, { id: customerId, fields: { name, phone }, opening }, order);
      setLast(name);
    } catch (error) {
      change(typed);
      if (error instanceof BahiError) focus(error.field);
      throw error;
    }
  }

  function submit(event: FormEvent) {
    event.preventDefault();
    // Within the tap, or a phone puts its keyboard away.
    focus('name');
    void attempt.run(save);
  }

  return (
    <div className={styles.scrolls}>
      <div className={rows.tools}>{head}</div>
      <form ref={form} noValidate className={`stack ${styles.form}`} onSubmit={submit}>
        <div className={forms.pair}>
          <TextField
            {...input('name')}
            label={t('words.name')}
            placeholder={t('deliveries.add.nameHint')}
            autoCapitalize="words"
            value={draft.name}
            onChange={(name) => change({ name })}
          />
          <TextField
            {...input('phone')}
            label={t('words.phone')}
            type="tel"
            placeholder={t('words.optional')}
            value={draft.phone}
            onChange={(phone) => change({ phone })}
          />
        </div>
        {isCharge(offer) ? (
          <AmountField
            {...input('ratePaise')}
            label={t('words.amount')}
            placeholder={formatRupees(offer.ratePaise)}
            value={draft.amount}
            onChange={(amount) => change({ amount })}
          />
        ) : (
          <QuantityField
            {...input('quantityMilli')}
            label={t('deliveries.order.quantity')}
            unit={offer.unit}
            value={draft.quantity}
            onChange={(quantity) => change({ quantity })}
          />
        )}
        <AmountField
          {...input('amountPaise')}
          label={t('bills.sums.old')}
          placeholder={t('words.optional')}
          value={draft.dues}
          onChange={(dues) => change({ dues })}
        />
        {double && <DoubleNotice double={double} />}
        <SaveError error={attempt.failure}>{attempt.error}</SaveError>
        <Button type="submit" variant="primary" block icon={CornerDownLeft}>
          {t('paper.saveAndNext')}
        </Button>
        <p role="status" className="muted small">
          {last &&
            t('deliveries.add.soFar', {
              name: last,
              homes: t('deliveries.homeCount', { count: takersOf(offer, orders).size }),
            })}
        </p>
        {last && (
          <ButtonLink to="/deliveries" replace>
            {t('words.done')}
          </ButtonLink>
        )}
      </form>
    </div>
  );
}

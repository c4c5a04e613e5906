import { useEffect, useRef, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { HomeOrder } from '../../../data/deliveries/read-orders';
import { weekdayName } from '../../../i18n/delivery-words';
import { EVERY_DAY } from '../../../ledger/kinds/standing-order';
import { dotted } from '../../../ledger/text';
import { AmountField } from '../../../ui/controls/amount-field';
import { Chip, ToggleChip } from '../../../ui/controls/chip';
import { DateField } from '../../../ui/controls/date-field';
import { FormError, TextField } from '../../../ui/controls/field';
import { SelectField } from '../../../ui/controls/select-field';
import { productsOf } from '../products';
import { draftOf, LAST_DAY, priceText, WHENS, type ORDER_FIELDS, type OrderDraft } from './order-draft';
import styles from './orders.module.css';
import { QuantityField } from './quantity-field';

const PRODUCTS_OFFERED = 4;
const UNITS = { l: 'l', kg: 'kg', '': 'piece' } as const;
const MONTH_DAYS = Array.from({ length: LAST_DAY }, (_, index) => String(index + 1));

type Change = (fields: Partial<OrderDraft>) => void;

/** One tap fills in what the shop already delivers, at its commonest rate. */
export function ProductChips({ orders, today, onPick }: { orders: HomeOrder[]; today: string; onPick: Change }) {
  const products = productsOf(orders, today).slice(0, PRODUCTS_OFFERED);
  if (products.length === 0) return null;
  return (
    <div className="cluster">
      {products.map(({ key, rates }) => {
        const { ratePaise, orders } = rates[0]!;
        const { name, unit, rate, when, dayOfMonth } = draftOf(orders[0]!, today);
        const schedule = when === 'monthly' ? { when, dayOfMonth, quantity: '1' } : { when: 'daily' as const };
        return (
          <Chip key={key} onClick={() => onPick({ name, unit, rate, ...schedule })}>
            {dotted([name, priceText(orders[0]!, ratePaise)])}
          </Chip>
        );
      })}
    </div>
  );
}

function Weekdays({ days, error, onChange }: { days: string; error?: string; onChange: (days: string) => void }) {
  const { t } = useTranslation();
  const toggle = (day: string) =>
    onChange([...EVERY_DAY].filter((one) => days.includes(one) !== (one === day)).join(''));
  return (
    <div role="group" aria-label={t('deliveries.order.days')}>
      <div className={styles.week}>
        {[...EVERY_DAY].map((day) => (
          <ToggleChip key={day} on={days.includes(day)} onClick={() => toggle(day)}>
            {weekdayName(Number(day))}
          </ToggleChip>
        ))}
      </div>
      <FormError>{error}</FormError>
    </div>
  );
}

interface Props {
  draft: OrderDraft;
  change: Change;
  attempt: { failure: unknown; errorOf: (field: (typeof ORDER_FIELDS)[number]) => string | undefined };
  /** Where each home will be given its own. */
  withoutQuantity?: boolean;
  /** Follows the quantity and the rate. */
  children?: ReactNode;
}

export function OrderFields({ draft, change, attempt: { failure, errorOf }, withoutQuantity, children }: Props) {
  const { t } = useTranslation();
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => box.current?.querySelector<HTMLElement>('[aria-invalid]')?.focus(), [failure]);
  const isMonthly = draft.when === 'monthly';
  const hasQuantity = !withoutQuantity && (!isMonthly || draft.quantity !== '1');
  const units = Object.entries(UNITS).map(([unit, key]) => [unit, t(`deliveries.units.${key}.name`)] as const);

  function changeWhen(when: OrderDraft['when']) {
    change(when === 'monthly' ? { when, quantity: '1' } : { when });
  }

  return (
    <div ref={box} className="stack">
      <div className={styles.pair}>
        <TextField
          label={t('deliveries.order.what')}
          placeholder={t('deliveries.order.example')}
          autoComplete="off"
          error={errorOf('name')}
          value={draft.name}
          onChange={(name) => change({ name })}
        />
        <SelectField
          label={t('deliveries.order.when')}
          options={WHENS.map((when) => [when, t(`deliveries.order.${when}`)])}
          value={draft.when}
          onChange={(when) => changeWhen(when as OrderDraft['when'])}
        />
      </div>
      {draft.when === 'weekdays' && (
        <Weekdays days={draft.weekdays} error={errorOf('weekdays')} onChange={(weekdays) => change({ weekdays })} />
      )}
      {hasQuantity && (
        <QuantityField
          label={t('deliveries.order.quantity')}
          error={errorOf('quantityMilli')}
          unit={draft.unit}
          value={draft.quantity}
          onChange={(quantity) => change({ quantity })}
        />
      )}
      <div className={styles.pair}>
        <AmountField
          label={t(isMonthly ? 'words.amount' : 'deliveries.order.rate')}
          error={errorOf('ratePaise')}
          value={draft.rate}
          onChange={(rate) => change({ rate })}
        />
        {isMonthly ? (
          <SelectField
            label={t('deliveries.order.monthDay')}
            options={MONTH_DAYS.map((day) => [day, Number(day) === LAST_DAY ? t('deliveries.order.lastDay') : day])}
            value={draft.dayOfMonth}
            onChange={(dayOfMonth) => change({ dayOfMonth })}
          />
        ) : (
          <SelectField
            label={t('deliveries.order.unit')}
            options={Object.hasOwn(UNITS, draft.unit) ? units : [...units, [draft.unit, draft.unit]]}
            value={draft.unit}
            onChange={(unit) => change({ unit })}
          />
        )}
      </div>
      {children}
      <DateField
        label={t('deliveries.order.firstDay')}
        error={errorOf('startDate')}
        value={draft.startDate}
        onChange={(startDate) => change({ startDate })}
      />
    </div>
  );
}

import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { commit } from '../../../data/commands';
import type { HomeOrder } from '../../../data/deliveries/read-orders';
import { setTerms, undoTerms } from '../../../data/deliveries/write-orders';
import { formatShortDate } from '../../../i18n/dates';
import { isDate } from '../../../ledger/dates';
import { formatRupees } from '../../../ledger/money/money';
import { dotted } from '../../../ledger/text';
import { AmountField } from '../../../ui/controls/amount-field';
import { DateField } from '../../../ui/controls/date-field';
import { SelectField } from '../../../ui/controls/select-field';
import { Notice } from '../../../ui/display/notice';
import { FormSheet } from '../../../ui/overlays/form-sheet';
import { orHeld, toastWithUndo } from '../../../ui/overlays/or-toast';
import { useAttempt } from '../../../ui/use-attempt';
import { confirmDates } from '../orders/confirm-dates';
import { priceText, readDate, readRate } from '../orders/order-draft';
import styles from '../orders/orders.module.css';
import { countHomes, productsOf } from '../products';

/** Each product at each of its rates, so that a special rate is changed only on purpose; and then at any rate. */
function groupsOf(orders: HomeOrder[], date: string) {
  return productsOf(orders, date).flatMap(({ name, orders, rates }) => [
    ...rates.map((rate) => ({ name, ...rate })),
    ...(rates.length > 1 ? [{ name, orders, ratePaise: undefined }] : []),
  ]);
}

export function RateSheet({ orders, today, onClose }: { orders: HomeOrder[]; today: string; onClose: () => void }) {
  const { t } = useTranslation();
  const [from, setFrom] = useState(today);
  const [rate, setRate] = useState('');
  const attempt = useAttempt(undefined, ['ratePaise', 'startDate']);
  // As they stand today, whatever the date: the choice must not shift under a date that is being typed.
  const [groups] = useState(() => groupsOf(orders, today));
  const [chosen, setChosen] = useState(0);
  const group = groups[chosen]!;
  const homes = (of: HomeOrder[]) => t('deliveries.homeCount', { count: countHomes(of) });
  const later = group.orders
    .flatMap(({ changes }) => changes)
    .find(({ purpose, startDate }) => purpose === 'rate' && isDate(from) && startDate > from);

  async function save() {
    const ratePaise = readRate(rate);
    if (!(await confirmDates(readDate(from, 'startDate')))) return;
    const outcome = await orHeld(commit(setTerms, group.orders, from, { ratePaise }));
    onClose();
    const said = { name: group.name, rate: priceText(group.orders[0]!, ratePaise), date: formatShortDate(from) };
    if (outcome !== 'held') toastWithUndo(t('deliveries.rate.changed', said), () => commit(undoTerms, outcome));
  }

  const button = { label: t('deliveries.rate.apply', { homes: homes(group.orders) }) };
  return (
    <FormSheet title={t('deliveries.rate.title')} attempt={attempt} button={button} onSubmit={save} onClose={onClose}>
      <SelectField
        label={t('deliveries.rate.whose')}
        options={groups.map(({ name, ratePaise, orders }, index) => [
          String(index),
          dotted([
            ratePaise ? dotted([name, formatRupees(ratePaise)]) : t('deliveries.rate.any', { name }),
            homes(orders),
          ]),
        ])}
        value={String(chosen)}
        onChange={(index) => setChosen(Number(index))}
      />
      <div className={styles.pair}>
        <AmountField
          label={t('deliveries.rate.new')}
          error={attempt.errorOf('ratePaise')}
          value={rate}
          onChange={setRate}
        />
        <DateField
          label={t('deliveries.order.changeFrom')}
          error={attempt.errorOf('startDate')}
          value={from}
          onChange={setFrom}
        />
      </div>
      <p className="muted small">{t('deliveries.order.keepsMarked')}</p>
      {later && (
        <Notice>
          {t('deliveries.rate.later', {
            rate: formatRupees(later.ratePaise || 0),
            date: formatShortDate(later.startDate),
          })}
        </Notice>
      )}
    </FormSheet>
  );
}

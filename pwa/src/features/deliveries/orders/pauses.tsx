import { CalendarCheck, CalendarOff } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { commit } from '../../../data/commands';
import type { HomeOrder } from '../../../data/deliveries/read-orders';
import { liftPauses, pauseOrders, removeChanges } from '../../../data/deliveries/write-orders';
import { formatShortDate } from '../../../i18n/dates';
import { t as translate } from '../../../i18n/translate';
import { BahiError } from '../../../ledger/bahi-error';
import { addDays, isDate } from '../../../ledger/dates';
import type { OrderChange } from '../../../ledger/kinds/order-change';
import { Chip } from '../../../ui/controls/chip';
import { DateField } from '../../../ui/controls/date-field';
import { Checkbox } from '../../../ui/controls/field';
import { ListRow } from '../../../ui/lists/list-row';
import { SheetRow } from '../../../ui/lists/sheet-row';
import { FormSheet } from '../../../ui/overlays/form-sheet';
import { orHeld, orToast, toastWithUndo } from '../../../ui/overlays/or-toast';
import { useAttempt } from '../../../ui/use-attempt';
import { isCharge, isRunning } from '../products';
import { confirmDates } from './confirm-dates';
import { readDate, termsText } from './order-draft';
import styles from './orders.module.css';
import { pausesFrom } from './pauses-from';

const USUAL_LENGTHS = [1, 3, 7, 15];

export function pauseText({ startDate, endDate }: Pick<OrderChange, 'startDate' | 'endDate'>): string {
  const from = formatShortDate(startDate);
  if (!endDate) return translate('deliveries.pause.open', { from });
  if (endDate === startDate) return translate('deliveries.pause.on', { date: from });
  return translate('deliveries.pause.between', { from, until: formatShortDate(endDate) });
}

interface SheetProps {
  title: string;
  orders: HomeOrder[];
  date: string;
  onDone: () => void;
  onClose: () => void;
}

/** Goods are paused, and a fixed charge goes on, unless one home's orders are ticked otherwise. */
export function PauseSheet({ title, orders, date, onDone, onClose }: SheetProps) {
  const { t } = useTranslation();
  const [{ from, until }, setDates] = useState({ from: date, until: date });
  const hasGoods = !orders.every(isCharge);
  const [ticks, setTicks] = useState<Record<string, boolean>>({});
  const isTicked = (order: HomeOrder) => ticks[order.id] ?? (!hasGoods || !isCharge(order));
  const isOneHome = orders.every(({ home }) => home.id === orders[0]?.home.id);
  const chosen = orders.filter(isTicked);
  const attempt = useAttempt(undefined, ['startDate', 'endDate']);
  const lastOf = (days: number) => (isDate(from) ? addDays(from, days - 1) : until);

  async function save() {
    readDate(from, 'startDate');
    if (until && readDate(until, 'endDate') < from) throw new BahiError('ends_before_start', { field: 'endDate' });
    if (!(await confirmDates(from, until || from))) return;
    const ids = await orHeld(commit(pauseOrders, chosen, from, until));
    onDone();
    if (ids !== 'held') toastWithUndo(pauseText({ startDate: from, endDate: until }), () => commit(removeChanges, ids));
  }

  const button = { label: t('deliveries.pause.title'), disabled: chosen.length === 0 };
  return (
    <FormSheet title={title} attempt={attempt} button={button} onSubmit={save} onClose={onClose}>
      {isOneHome && orders.length > 1 && (
        <div>
          {orders.map((order) => (
            <Checkbox
              key={order.id}
              label={termsText(order, date)}
              checked={isTicked(order)}
              onChange={(tick) => setTicks({ ...ticks, [order.id]: tick })}
            />
          ))}
        </div>
      )}
      <div className={styles.pair}>
        <DateField
          label={t('deliveries.pause.first')}
          error={attempt.errorOf('startDate')}
          value={from}
          onChange={(next) => setDates({ from: next, until: until === from && isDate(next) ? next : until })}
        />
        <DateField
          label={t('deliveries.pause.last')}
          error={attempt.errorOf('endDate')}
          value={until}
          onChange={(until) => setDates({ from, until })}
        />
      </div>
      <div className="cluster">
        {USUAL_LENGTHS.map((count) => (
          <Chip
            key={count}
            chosen={isDate(from) && until === lastOf(count)}
            onClick={() => setDates({ from, until: lastOf(count) })}
          >
            {t('deliveries.pause.days', { count })}
          </Chip>
        ))}
        <Chip chosen={until === ''} onClick={() => setDates({ from, until: '' })}>
          {t('deliveries.pause.noEnd')}
        </Chip>
      </div>
      <p className="muted small">
        {isDate(until) && t('deliveries.pause.back', { date: formatShortDate(addDays(until, 1)) })}{' '}
        {t('deliveries.order.keepsMarked')}{' '}
        {!isOneHome && chosen.length < orders.length && t('deliveries.pause.chargesGoOn')}
      </p>
    </FormSheet>
  );
}

/** Ends pauses of the same days, so that deliveries begin again on `date`. */
export function LiftRow({ pauses, date, onDone }: { pauses: OrderChange[]; date: string; onDone?: () => void }) {
  const { t } = useTranslation();
  const lift = () => orToast(() => commit(liftPauses, pauses, date).then(onDone));
  return (
    <ListRow icon={CalendarCheck} title={t('deliveries.pause.lift')} detail={pauseText(pauses[0]!)} onClick={lift} />
  );
}

/** For one home: a row to end each of its pauses, and one to begin another. */
export function PauseRows({ orders, date, onDone }: { orders: HomeOrder[]; date: string; onDone?: () => void }) {
  const { t } = useTranslation();
  const running = orders.filter((order) => isRunning(order, date));
  if (running.length === 0) return null;
  return (
    <>
      {pausesFrom(running, date).map((pauses) => (
        <LiftRow key={pauses[0]!.id} pauses={pauses} date={date} onDone={onDone} />
      ))}
      <SheetRow icon={CalendarOff} title={t('deliveries.pause.title')}>
        {(close) => (
          <PauseSheet
            title={running[0]!.home.name}
            orders={running}
            date={date}
            onDone={onDone ?? close}
            onClose={close}
          />
        )}
      </SheetRow>
    </>
  );
}

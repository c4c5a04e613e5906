import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { commit } from '../../../data/commands';
import type { Stop } from '../../../data/deliveries/read-day';
import { useOrderMonth } from '../../../data/deliveries/use-deliveries';
import { markStops, undoMarks } from '../../../data/deliveries/write-marks';
import { useMay, useWillAsk } from '../../../data/held/use-may';
import { formatDate, formatMonth, formatShortDate } from '../../../i18n/dates';
import { quantityText, rateText, unitName, weekdayName } from '../../../i18n/delivery-words';
import { workingText } from '../../../i18n/fold-words';
import { t } from '../../../i18n/translate';
import { BahiError } from '../../../ledger/bahi-error';
import { isFoldable } from '../../../ledger/bills/fold';
import { weekdayOf } from '../../../ledger/deliveries/schedule';
import { sumOf } from '../../../ledger/gst/tax';
import type { Entry } from '../../../ledger/kinds/entry';
import { formatRupees } from '../../../ledger/money/money';
import { formatQuantity, parseQuantity } from '../../../ledger/money/quantity';
import { dotted } from '../../../ledger/text';
import { classNames } from '../../../ui/class-names';
import { Button } from '../../../ui/controls/button';
import { Chip } from '../../../ui/controls/chip';
import { TextField } from '../../../ui/controls/field';
import { Loading } from '../../../ui/lists/loading';
import { FormSheet } from '../../../ui/overlays/form-sheet';
import { orHeld, toastWithUndo } from '../../../ui/overlays/or-toast';
import { Sheet } from '../../../ui/overlays/sheet';
import { useAttempt } from '../../../ui/use-attempt';
import { useToday } from '../../../ui/use-today';
import styles from './month-calendar.module.css';

const WEEK = [1, 2, 3, 4, 5, 6, 7];

const inWords = (quantityMilli: number, unit: string) =>
  quantityMilli > 0 ? quantityText(quantityMilli, unit) : t('bills.calendar.nothing');

type DayProps = { stop: Stop; onOpenEntry?: (entry: Entry) => void; onClose: () => void };

/** `stop` is the day as it was tapped, so that a change from another device meanwhile is not replaced unseen. */
function CorrectDay({ stop, onOpenEntry, onClose }: DayProps) {
  const { t } = useTranslation();
  const { order, date, usual, mark, entry } = stop;
  const first = formatQuantity(mark?.quantityMilli ?? usual.quantityMilli);
  const [typed, setTyped] = useState(first);
  const saving = useAttempt(undefined, ['quantityMilli']);
  const asks = useWillAsk('entry', mark ? 'edit' : 'add', (mark && entry) ?? undefined);

  async function save() {
    const quantityMilli = parseQuantity(typed);
    if (quantityMilli === null) throw new BahiError('bad_delivery_quantity', { field: 'quantityMilli' });
    const marked = await orHeld(commit(markStops, [{ stop, quantityMilli }]));
    onClose();
    if (marked === 'held' || marked.length === 0) return;
    const text = t('bills.calendar.saved', { date: formatShortDate(date), what: inWords(quantityMilli, order.unit) });
    toastWithUndo(text, () => commit(undoMarks, marked));
  }

  const rate = rateText((mark?.quantityMilli ? mark : usual).ratePaise, order.unit);
  return (
    <FormSheet
      title={dotted([order.name, formatDate(date)])}
      attempt={saving}
      button={{ asks }}
      unsaved={typed !== first}
      onSubmit={save}
      onClose={onClose}
    >
      <TextField
        label={t('bills.calendar.quantity') + (order.unit && ` (${unitName(order.unit)})`)}
        inputMode="decimal"
        autoComplete="off"
        hint={rate}
        error={saving.errorOf('quantityMilli')}
        value={typed}
        onChange={setTyped}
        onFocus={(event) => event.target.select()}
      />
      <div className="cluster">
        {[0, usual.quantityMilli, 2 * usual.quantityMilli].map((milli) => (
          <Chip key={milli} chosen={parseQuantity(typed) === milli} onClick={() => setTyped(formatQuantity(milli))}>
            {inWords(milli, order.unit)}
          </Chip>
        ))}
      </div>
      {mark && entry && onOpenEntry && (
        <Button
          variant="quiet"
          onClick={() => {
            onClose();
            onOpenEntry(entry);
          }}
        >
          {t('bills.calendar.entry')}
        </Button>
      )}
    </FormSheet>
  );
}

function Day({ stop, today, onTap }: { stop: Stop; today: string; onTap?: () => void }) {
  const { order, date, usual, mark, isDue, pause } = stop;
  const isUnmarked = !mark && isDue && date <= today;
  const milli = mark?.quantityMilli ?? 0;
  const said = isUnmarked
    ? t('bills.calendar.unmarked')
    : !mark && pause
      ? t('bills.calendar.paused')
      : inWords(milli, order.unit);
  return (
    <button
      type="button"
      disabled={!onTap || (!mark && date > today)}
      aria-label={`${formatShortDate(date)}: ${said}`}
      className={classNames(
        styles.day,
        milli > 0 && (milli === usual.quantityMilli ? styles.usual : styles.unusual),
        isUnmarked && styles.unmarked,
      )}
      style={date.endsWith('-01') ? { gridColumnStart: weekdayOf(date) } : undefined}
      onClick={onTap}
    >
      <small>{Number(date.slice(8))}</small>
      {mark ? formatQuantity(milli) : isUnmarked ? '?' : date <= today && '–'}
    </button>
  );
}

type Props = { orderId: string; month: string; onOpenEntry?: (entry: Entry) => void; onClose: () => void };

/** What a folded line is made of, day by day. */
export function MonthCalendar({ orderId, month, onOpenEntry, onClose }: Props) {
  const { t } = useTranslation();
  const may = useMay();
  const today = useToday();
  const stops = useOrderMonth(orderId, month);
  const [tapped, setTapped] = useState<Stop>();
  const order = stops?.[0]?.order;
  const delivered = (stops ?? []).flatMap(({ entry }) => (entry && isFoldable(entry) ? entry : []));

  function tapOf(stop: Stop) {
    const { mark, entry } = stop;
    if (may.write) return () => setTapped(stop);
    return mark && entry && onOpenEntry ? () => onOpenEntry(entry) : undefined;
  }

  return (
    <Sheet title={dotted([order?.name, formatMonth(month)])} onClose={onClose}>
      {stops && order ? (
        <>
          <p className={styles.sum}>
            <span>{delivered.length > 0 ? workingText(delivered, order.unit) : t('bills.calendar.nothing')}</span>{' '}
            <span className="amount given">{formatRupees(sumOf(delivered, ({ amountPaise }) => amountPaise))}</span>
          </p>
          <div className={styles.month}>
            {WEEK.map((weekday) => (
              <small key={weekday} aria-hidden>
                {weekdayName(weekday)}
              </small>
            ))}
            {stops.map((stop) => (
              <Day key={stop.date} stop={stop} today={today} onTap={tapOf(stop)} />
            ))}
          </div>
          {may.write && <p className="muted small">{t('bills.calendar.hint')}</p>}
        </>
      ) : (
        <Loading text={stops === null ? t('collect.downloading') : undefined} />
      )}
      {tapped && <CorrectDay stop={tapped} onOpenEntry={onOpenEntry} onClose={() => setTapped(undefined)} />}
    </Sheet>
  );
}

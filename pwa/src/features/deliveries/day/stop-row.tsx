import { Check, Minus } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { formatShortDate } from '../../../i18n/dates';
import { rateText, unitName } from '../../../i18n/delivery-words';
import { formatRupees } from '../../../ledger/money/money';
import { formatQuantity } from '../../../ledger/money/quantity';
import { dotted } from '../../../ledger/text';
import { classNames } from '../../../ui/class-names';
import { isCharge } from '../products';
import rows from '../rows.module.css';
import { Stepper } from '../stepper';
import styles from './day.module.css';
import { expectedMilli, type Line } from './lines';

interface Props {
  line: Line;
  /** Without it, the day cannot be marked. */
  onTick?: (line: Line) => void;
  /** Without it, nothing can be changed. */
  onStep?: (line: Line, direction: 1 | -1) => void;
  onOpen: (line: Line) => void;
}

function Detail({ line: { stop, quantityMilli } }: { line: Line }) {
  const { t } = useTranslation();
  const { order, usual, mark, isDue } = stop;
  const ratePaise = mark?.quantityMilli ? mark.ratePaise : usual.ratePaise;
  let detail = isCharge(order) ? formatRupees(ratePaise) : rateText(ratePaise, order.unit);
  if (isDue && quantityMilli !== usual.quantityMilli) {
    const usually = t('deliveries.day.usually', { quantity: formatQuantity(usual.quantityMilli) });
    detail = quantityMilli === 0 && !mark ? t('orders.skipped') : usually;
  }
  return <span>{dotted([order.name, detail])}</span>;
}

function Figure({ line, onStep, onOpen }: Omit<Props, 'onTick'>) {
  const { t } = useTranslation();
  const { stop, quantityMilli, amountPaise } = line;
  const { order, mark, pause } = stop;
  const name = `${order.home.name}, ${order.name}`;
  if (!mark && !pause && onStep) {
    return (
      <Stepper
        name={name}
        quantityMilli={quantityMilli}
        onStep={(by) => onStep(line, by)}
        onOpen={() => onOpen(line)}
      />
    );
  }
  const away = pause?.endDate
    ? t('deliveries.day.awayUntil', { date: formatShortDate(pause.endDate) })
    : t('deliveries.day.away');
  return (
    <button type="button" className={`pressable ${styles.figure}`} aria-haspopup="dialog" onClick={() => onOpen(line)}>
      {quantityMilli > 0 ? (
        <>
          <span>
            <strong>{formatQuantity(quantityMilli)}</strong> {unitName(order.unit)}
          </span>{' '}
          <span className="muted">{formatRupees(amountPaise)}</span>
        </>
      ) : (
        <span className={rows.pill}>{pause && !mark ? away : t('orders.skipped')}</span>
      )}
      <span className="visually-hidden">, {name}</span>
    </button>
  );
}

export function StopRow({ line, onTick, onStep, onOpen }: Props) {
  const { stop, quantityMilli, isOpen } = line;
  const { order, mark } = stop;
  const Tick = quantityMilli > 0 ? Check : Minus;
  const canTick = onTick && (isOpen || mark);
  const face = (
    <>
      {(onTick || mark) && (
        <span className={classNames(styles.tick, mark !== null && styles.ticked, !isOpen && !mark && styles.noTick)}>
          {mark && <Tick size={15} strokeWidth={3} />}
        </span>
      )}
      <span className={rows.text}>
        <span className={rows.name}>{order.home.name}</span> <Detail line={line} />
      </span>
    </>
  );
  return (
    <div
      className={classNames(
        rows.row,
        quantityMilli !== expectedMilli(stop) && rows.unusual,
        !isOpen && !mark && rows.faint,
      )}
    >
      {canTick ? (
        <button
          type="button"
          role="checkbox"
          aria-checked={mark !== null}
          className={rows.home}
          onClick={() => onTick(line)}
        >
          {face}
        </button>
      ) : (
        <div className={rows.home}>{face}</div>
      )}
      <Figure line={line} onStep={onStep} onOpen={onOpen} />
    </div>
  );
}

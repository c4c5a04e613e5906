import { classNames } from '../../../ui/class-names';
import { daysText, termsText } from '../orders/order-draft';
import { pauseText } from '../orders/pauses';
import { pausesFrom } from '../orders/pauses-from';
import rows from '../rows.module.css';
import styles from './homes.module.css';
import type { Home } from './route';

interface Props {
  home: Home;
  number: number;
  today: string;
  /** Given while the route is being arranged, when only the name shows. */
  isPicked?: boolean;
  onClick: () => void;
}

export function HomeRow({ home, number, today, isPicked, onClick }: Props) {
  const orders = isPicked === undefined ? home.orders : [];
  const pause = pausesFrom(orders, today)[0]?.[0];
  return (
    <button
      type="button"
      className={classNames('pressable', rows.row, home.isStopped && rows.faint, isPicked && rows.unusual)}
      aria-pressed={isPicked}
      onClick={onClick}
    >
      <span className={rows.home}>
        {!home.isStopped && <span className={styles.number}>{number}</span>}{' '}
        <span className={rows.text}>
          <span className={rows.name}>{home.name}</span>{' '}
          {orders.map((order) => (
            <span key={order.id}>{`${termsText(order, today)} · ${daysText(order, today)} `}</span>
          ))}
          {pause && <strong>{pauseText(pause)}</strong>}
        </span>
      </span>
    </button>
  );
}

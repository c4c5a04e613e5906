import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { CustomerView } from '../../data/use-customers';
import type { ShopTotals } from '../../data/use-totals';
import { sumByStanding } from '../../ledger/customer-order';
import { groupDigits } from '../../ledger/money';
import { classNames } from '../../ui/class-names';
import { Figure } from '../../ui/figure';
import styles from './dashboard.module.css';

interface Props {
  shop: ShopTotals;
  customers: CustomerView[];
  remindersDue: number;
}

export function Summary({ shop, customers, remindersDue }: Props) {
  const { t } = useTranslation();
  const sums = sumByStanding(customers);
  return (
    <div className={styles.summary}>
      <div className={classNames('card', styles.lead)}>
        <Figure size="lg" label={t('dashboard.toCollect')} paise={sums && sums.toCollect} tone="given" />
        {sums && sums.toPay > 0 && <Figure size="row" label={t('words.toPay')} paise={sums.toPay} tone="received" />}
        {(remindersDue > 0 || Boolean(sums?.toCollect)) && (
          <Link to="/collect" className={styles.remind}>
            {remindersDue > 0 ? t('dashboard.remind', { count: remindersDue }) : t('round.start')}
          </Link>
        )}
      </div>
      <div className="card">
        <Figure label={t('dashboard.received')} paise={shop.totals?.receivedPaise ?? null} tone="received" />
      </div>
      <div className="card">
        <Figure label={t('dashboard.given')} paise={shop.totals?.givenPaise ?? null} tone="given" />
      </div>
      <div className={classNames('card', styles.count)}>
        <span>{t('dashboard.customers')}</span> <span className="amount">{groupDigits(String(shop.customers))}</span>
      </div>
      {Boolean(shop.totals?.entries) && (
        <p className={classNames('muted small', styles.note)}>{t('dashboard.notOnlyMoney')}</p>
      )}
    </div>
  );
}

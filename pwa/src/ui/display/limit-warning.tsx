import { TriangleAlert } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { creditLeftPaise, type Limited } from '../../ledger/customers/credit-limit';
import { formatRupees } from '../../ledger/money/money';
import { classNames } from '../class-names';
import styles from './limit-warning.module.css';

/**
 * Says when a balance is past its credit limit, and stops nothing. While a credit of `morePaise` is typed it also says
 * what is left, so that the line is there from the start and the keys never move under the finger.
 */
export function LimitWarning({ of: customer, morePaise }: { of: Limited; morePaise?: number }) {
  const { t } = useTranslation();
  const left = creditLeftPaise(customer, morePaise);
  if (left === null || (left >= 0 && morePaise === undefined)) return null;
  const figures = { amount: formatRupees(Math.abs(left)), limit: formatRupees(customer.creditLimitPaise) };
  return (
    <p role="status" className={classNames(styles.limit, left < 0 && styles.over)}>
      {left < 0 && <TriangleAlert size={16} />}
      {t(left < 0 ? 'collect.limit.over' : 'collect.limit.within', figures)}
    </p>
  );
}

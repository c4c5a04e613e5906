import { useTranslation } from 'react-i18next';
import { duePaise, type Totals } from '../../ledger/entries/balance';
import { standingOf } from '../../ledger/customers/customer-order';
import { formatRupees } from '../../ledger/money/money';
import type { CustomerKind } from '../../ledger/kinds/customer';
import { classNames } from '../class-names';
import styles from './figure.module.css';

interface Props {
  label: string;
  /** Null while it is not yet known. */
  paise: number | null;
  tone?: 'given' | 'received';
  /** `row` puts the label under the amount, at the end of a row in a list. */
  size?: 'row' | 'md' | 'lg';
}

/** An amount with the words that say what it is. */
export function Figure({ label, paise, tone, size = 'md' }: Props) {
  return (
    <span className={classNames(styles.figure, styles[size])}>
      <span className={styles.label}>{label}</span>{' '}
      <span className={classNames('amount', styles.amount, Boolean(paise) && tone)}>
        {paise === null ? '…' : formatRupees(paise)}
      </span>
    </span>
  );
}

type Account = { balance: Totals | null; kind: CustomerKind };

export function BalanceFigure({ of, size }: { of: Account; size: Props['size'] }) {
  const { t } = useTranslation();
  if (!of.balance) return <Figure label={t('money.unknown')} paise={null} size={size} />;
  const due = duePaise(of.balance);
  const label = t(`words.${standingOf(due, of.kind)}`);
  return <Figure label={label} paise={Math.abs(due)} tone={due > 0 ? 'given' : 'received'} size={size} />;
}

import { useTranslation } from 'react-i18next';
import { listApart, type Figures } from '../../ledger/entries/figures';
import { formatRupees } from '../../ledger/money/money';
import { classNames } from '../class-names';
import styles from './figure.module.css';

/** The totals that are in neither Received nor Given, each under its own name. */
export function ApartFigures({ of, className }: { of: Figures | null | undefined; className?: string }) {
  const { t } = useTranslation();
  const apart = of ? listApart(of) : [];
  if (apart.length === 0) return null;
  return (
    <ul aria-label={t('money.apart.title')} className={classNames(styles.apart, className)}>
      {apart.map(({ meaning, paise }) => (
        <li key={meaning}>
          {t(`money.apart.${meaning}`)} <span className="amount">{formatRupees(paise)}</span>
        </li>
      ))}
    </ul>
  );
}

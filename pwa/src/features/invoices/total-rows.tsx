import type { TotalRow } from '../../i18n/invoice-words';
import { formatRupees } from '../../ledger/money/money';
import styles from './invoices.module.css';

export function TotalRows({ rows }: { rows: TotalRow[] }) {
  return (
    <dl className={styles.totals}>
      {rows.map(({ label, paise, strong }) => (
        <div key={label} className={strong ? styles.strong : undefined}>
          <dt>{label}</dt> <dd>{formatRupees(paise)}</dd>
        </div>
      ))}
    </dl>
  );
}

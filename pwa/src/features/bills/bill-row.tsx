import { t } from 'i18next';
import { Check } from 'lucide-react';
import { formatMonth } from '../../i18n/dates';
import { isLeft } from '../../ledger/bills/progress';
import { phoneNumbers } from '../../ledger/customers/phone';
import { formatRupees } from '../../ledger/money/money';
import { dotted } from '../../ledger/text';
import { classNames } from '../../ui/class-names';
import { Checkbox } from '../../ui/controls/field';
import styles from './bills.module.css';
import type { BillLine } from './use-billing';

function progressText({ progress, alerts }: BillLine): string {
  if (progress === 'unsent') return '';
  if (progress === 'changed' || progress === 'skipped') return t(`bills.marks.${progress}`);
  if (progress !== 'server' && progress !== 'failed') return t(`logs.opened.${progress}`);
  const told = alerts.map(({ channel, outcome }) => `${t(`alerts.by.${channel}`)}: ${t(`alerts.outcomes.${outcome}`)}`);
  return dotted(told) || t('bills.marks.server');
}

type Props = { line: BillLine; onTick: (isTicked: boolean) => void; onOpen: () => void };

export function BillRow({ line, onTick, onOpen }: Props) {
  const { customer, month, chargedPaise, toPayPaise } = line.bill;
  const [progress, isDone] = [progressText(line), !isLeft(line.progress) && line.progress !== 'skipped'];
  const details = [
    chargedPaise > 0 && t('money.entry', { what: `${formatMonth(month)}:`, amount: formatRupees(chargedPaise) }),
    toPayPaise <= 0 && t('bills.marks.nothing'),
    chargedPaise === 0 && t('bills.sums.old'),
    customer.archived && t('bills.marks.archived'),
    phoneNumbers(customer.phone).length === 0 && t('bills.marks.noPhone'),
  ];
  return (
    <div className={styles.row}>
      <Checkbox
        hideLabel
        label={t('bills.include', { name: customer.name })}
        checked={line.isTicked}
        onChange={onTick}
      />
      <button type="button" aria-haspopup="dialog" className={classNames('pressable', styles.bill)} onClick={onOpen}>
        <span className={styles.first}>
          <span className={styles.name}>{customer.name}</span>{' '}
          <span className={classNames('amount', toPayPaise > 0 && 'given')}>
            {formatRupees(Math.max(toPayPaise, 0))}
          </span>
        </span>{' '}
        <span>{dotted(details)}</span>{' '}
        {progress && (
          <span className={isDone ? styles.done : styles.pending}>
            {isDone && <Check size={14} />} {progress}
          </span>
        )}
      </button>
    </div>
  );
}

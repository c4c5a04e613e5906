import { ArrowDownLeft, ArrowUpRight } from 'lucide-react';
import type { Ref } from 'react';
import { useTranslation } from 'react-i18next';
import { amountOf, displaySum, hasOperator } from '../../ledger/money/keypad';
import { formatRupees } from '../../ledger/money/money';
import { dotted } from '../../ledger/text';
import { classNames } from '../../ui/class-names';
import styles from './entry-panel.module.css';
import { Offers } from './offers';

function shownAmount(sum: string): string {
  if (!hasOperator(sum)) return `₹${displaySum(sum) || 0}`;
  const paise = amountOf(sum);
  return paise === null ? '₹ ?' : formatRupees(paise);
}

interface Props {
  ref: Ref<HTMLOutputElement>;
  sum: string;
  direction: 'given' | 'received';
  caption: string;
  offeredPaise: number[];
  onPick: (paise: number) => void;
}

/** Whose entry it is, the sum so far and its result. Until a key is pressed, the usual amounts stand beside it. */
export function AmountLine({ ref, sum, direction, caption, offeredPaise, onPick }: Props) {
  const { t } = useTranslation();
  const Arrow = direction === 'given' ? ArrowUpRight : ArrowDownLeft;
  return (
    <div>
      <p className={styles.caption}>
        <Arrow size={16} className={direction} />
        {dotted([caption, hasOperator(sum) && displaySum(sum)])}
      </p>
      <div className={styles.amountLine}>
        <output
          ref={ref}
          data-autofocus
          tabIndex={-1}
          aria-label={t('words.amount')}
          className={classNames('amount', styles.amount, direction)}
        >
          {shownAmount(sum)}
        </output>
        {sum === '' && <Offers of="amounts" values={offeredPaise} textOf={formatRupees} letters={17} onPick={onPick} />}
      </div>
    </div>
  );
}

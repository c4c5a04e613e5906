import { CircleCheck, Info, TriangleAlert } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { AccountBalance, Report } from '../../data/imports';
import { formatDate } from '../../i18n/dates';
import { directionOf } from '../../i18n/money-words';
import { standingOf } from '../../ledger/customers/customer-order';
import { groupDigits, toPaise } from '../../ledger/money/money';
import { formatPhone } from '../../ledger/customers/phone';
import { dotted } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { Figure } from '../../ui/display/figure';
import { RowGroup } from '../../ui/lists/list-row';
import { Notice } from '../../ui/display/notice';
import shared from '../../ui/importing/preview.module.css';
import { noticeText, standingText } from './import-words';
import styles from './import.module.css';

const COUNTS = ['entriesAdded', 'customersAdded', 'entriesKnown'] as const;
const ORDINARY_NOTICES = new Set(['broughtForward', 'noMoney', 'ownTransfer']);
const FIRST_SHOWN = 8;
const SHOWN_AT_A_TIME = 200;
const SAMPLE_SHOWN = 5;

export function Summary({ report }: { report: Report }) {
  const { t } = useTranslation();
  const accounts = report.balances.filter(({ customerId }) => customerId);
  const sums = { toCollect: 0, advance: 0, toPay: 0, settled: 0 };
  for (const { balanceDue, kind } of accounts)
    sums[standingOf(balanceDue, kind || 'customer')] += Math.abs(toPaise(balanceDue));
  return (
    <>
      <div className="card stack">
        <dl className={shared.counts}>
          {COUNTS.filter(
            (count) => (count === 'entriesAdded' && report.layout.kind !== 'contacts') || report[count] > 0,
          ).map((count) => (
            <div key={count}>
              <dt className="muted small">{t(`importing.${count}`)}</dt>
              <dd className="amount">{groupDigits(String(report[count]))}</dd>
            </div>
          ))}
        </dl>
        {accounts.length > 0 && report.layout.kind !== 'contacts' && (
          <div className={styles.totals}>
            <Figure label={t('words.toCollect')} paise={sums.toCollect} tone="given" />
            {sums.advance > 0 && <Figure label={t('customers.advances')} paise={sums.advance} tone="received" />}
            {sums.toPay > 0 && <Figure label={t('words.toPay')} paise={sums.toPay} tone="received" />}
          </div>
        )}
        {report.layout.kind !== 'contacts' && <Proofs proofs={report.proofs} />}
      </div>
      {report.notices.filter(noticeText).map((notice) => (
        <Notice key={notice.kind} tone={ORDINARY_NOTICES.has(notice.kind) ? 'info' : 'warn'}>
          {noticeText(notice)}
        </Notice>
      ))}
    </>
  );
}

/** What the file's own totals and balances proved about its rows. */
function Proofs({ proofs }: Pick<Report, 'proofs'>) {
  const { t } = useTranslation();
  const differed = proofs.reduce((sum, proof) => sum + proof.differed, 0);
  return (
    <ul className={styles.proofs}>
      {proofs.length === 0 && (
        <li className="muted">
          <Info size={18} />
          {t('importing.proofs.none')}
        </li>
      )}
      {proofs
        .filter((proof) => proof.differed === 0)
        .map(({ kind }) => (
          <li key={kind}>
            <CircleCheck size={18} className={styles.agreed} />
            {t(`importing.proofs.${kind}`)}
          </li>
        ))}
      {differed > 0 && (
        <li>
          <TriangleAlert size={18} className={styles.differed} />
          {t('importing.proofs.differed', { rows: groupDigits(String(differed)) })}
        </li>
      )}
    </ul>
  );
}

export function Balances({ balances }: { balances: AccountBalance[] }) {
  const { t } = useTranslation();
  const [shown, setShown] = useState(FIRST_SHOWN);
  return (
    <RowGroup title={t('importing.balances')}>
      {balances.slice(0, shown).map((account) => (
        <BalanceRow key={account.customerId} {...account} />
      ))}
      {balances.length > shown && (
        <Button variant="quiet" block onClick={() => setShown(shown + SHOWN_AT_A_TIME)}>
          {t('importing.more', { left: groupDigits(String(balances.length - shown)) })}
        </Button>
      )}
    </RowGroup>
  );
}

function BalanceRow({ customerId, name, phone, kind, isNew, entriesAdded, balanceBefore, balanceDue }: AccountBalance) {
  const { t } = useTranslation();
  const entries = entriesAdded > 0 && t('importing.entries', { count: entriesAdded });
  const details = [isNew && t('importing.new'), formatPhone(phone), entries];
  const label = customerId ? standingOf(balanceDue, kind || 'customer') : balanceDue > 0 ? 'given' : 'received';
  return (
    <div className={shared.row}>
      <span className={shared.text}>
        <span className={shared.name}>{name || t('importing.choices.nobody')}</span>{' '}
        <span className="muted small">{dotted(details)}</span>{' '}
        {balanceBefore !== 0 && entriesAdded > 0 && (
          <span className="small">
            {t('importing.before', { balance: standingText(balanceBefore, kind || 'customer') })}
          </span>
        )}
      </span>{' '}
      <Figure
        size="row"
        label={t(`words.${label}`)}
        paise={Math.abs(toPaise(balanceDue))}
        tone={balanceDue > 0 ? 'given' : 'received'}
      />
    </div>
  );
}

export function Sample({ sample }: Pick<Report, 'sample'>) {
  const { t } = useTranslation();
  if (sample.length === 0) return null;
  return (
    <RowGroup title={t('importing.sample')}>
      {sample.slice(0, SAMPLE_SHOWN).map(({ date, name, type, amount, note }, at) => {
        const way = directionOf(type);
        return (
          <div key={at} className={shared.row}>
            <span className={shared.text}>
              <span className={shared.name}>{name || t('importing.choices.nobody')}</span>{' '}
              <span className="muted small truncate">{dotted([formatDate(date), note])}</span>
            </span>{' '}
            <Figure size="row" label={t(`words.${way}`)} paise={toPaise(amount)} tone={way} />
          </div>
        );
      })}
    </RowGroup>
  );
}

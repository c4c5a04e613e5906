import { ChevronDown, CircleCheck, Info, OctagonX } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link } from 'react-router-dom';
import type { Finding } from '../../data/reports/pack';
import { pathOfBill } from '../../i18n/bill-words';
import { formatShortDate } from '../../i18n/dates';
import { formatRupees, groupDigits, toPaise } from '../../ledger/money/money';
import { dotted } from '../../ledger/text';
import { Notice } from '../../ui/display/notice';
import { RowGroup } from '../../ui/lists/list-row';
import styles from './accountant.module.css';

function Case({ kind, id, date, number, party, detail, amount }: Finding['cases'][number]) {
  const [title, ...rest] = [number, party, formatShortDate(date), detail].filter(Boolean);
  const face = (
    <>
      <span className={styles.text}>
        <span>{title}</span> <span className="muted small">{dotted(rest)}</span>
      </span>{' '}
      <span className="amount">{formatRupees(toPaise(amount))}</span>
    </>
  );
  return <li>{kind === 'entry' ? <div>{face}</div> : <Link to={pathOfBill(kind, id)}>{face}</Link>}</li>;
}

function Problem({ code, rejected, count, cases }: Finding) {
  const { t } = useTranslation();
  const Icon = rejected ? OctagonX : Info;
  const more = count - cases.length;
  return (
    <details className={styles.finding}>
      <summary>
        <Icon size={20} className={rejected ? 'given' : 'muted'} />
        <span className={styles.text}>{t(`accountant.problems.${code}.title`)}</span>{' '}
        <span className={styles.count}>{groupDigits(String(count))}</span>
        <ChevronDown size={18} className="muted" />
      </summary>
      <p className="small">{t(`accountant.problems.${code}.advice`)}</p>
      <ul>
        {cases.map((each) => (
          <Case key={each.id} {...each} />
        ))}
      </ul>
      {more > 0 && <p className="muted small">{t('accountant.more', { more: groupDigits(String(more)) })}</p>}
    </details>
  );
}

export function Findings({ findings }: { findings: Finding[] }) {
  const { t } = useTranslation();
  if (findings.length === 0) return <Notice icon={CircleCheck}>{t('accountant.nothingFound')}</Notice>;
  return [true, false].map((rejected) => {
    const some = findings.filter((finding) => finding.rejected === rejected);
    const title = t(rejected ? 'accountant.rejected' : 'accountant.toCheck');
    return (
      some.length > 0 && (
        <RowGroup key={title} title={title}>
          {some.map((finding) => (
            <Problem key={finding.code} {...finding} />
          ))}
        </RowGroup>
      )
    );
  });
}

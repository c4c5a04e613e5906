import { useTranslation } from 'react-i18next';
import type { Restored } from '../../data/backup/backups';
import { formatInstant } from '../../i18n/dates';
import { groupDigits, toPaise } from '../../ledger/money/money';
import { KINDS } from '../../ledger/kinds/kinds';
import { ClosedDaysNotice } from '../../ui/display/closed-days-notice';
import { Figure } from '../../ui/display/figure';
import { Notice } from '../../ui/display/notice';
import styles from './backup.module.css';
import { Differences } from './differences';
import { LikelyDoubles } from './likely-doubles';

const OUTCOMES = ['added', 'updated', 'unchanged'] as const;

export function bringsNews({ counts }: Pick<Restored, 'counts'>): boolean {
  return Object.values(counts).some(({ added, updated, conflicts }) => added + updated + conflicts > 0);
}

export function RestorePreview({ backup, counts, differences, newCustomers, closedDays }: Restored) {
  const { t } = useTranslation();
  const conflicts = Object.values(counts).reduce((sum, kind) => sum + kind.conflicts, 0);
  const kinds = KINDS.filter((kind) => kind !== 'profile').filter((kind) =>
    Object.values(counts[kind] ?? {}).some(Boolean),
  );
  const outcomes = kinds.some((kind) => counts[kind].conflicts > 0) ? ([...OUTCOMES, 'conflicts'] as const) : OUTCOMES;
  return (
    <>
      <div>
        <h3>{backup.businessName}</h3>
        <p className="muted small">
          {t(backup.device ? 'backup.preview.madeOnDevice' : 'backup.preview.made', {
            when: formatInstant(backup.madeAt),
          })}
        </p>
      </div>
      <ClosedDaysNotice days={closedDays} />
      <div className={styles.totals}>
        <Figure label={t('words.given')} paise={toPaise(backup.given)} tone="given" />
        <Figure label={t('words.received')} paise={toPaise(backup.received)} tone="received" />
      </div>
      {kinds.length > 0 && (
        <table className={styles.counts}>
          <thead>
            <tr>
              <td />
              {outcomes.map((outcome) => (
                <th key={outcome} scope="col">
                  {t(`backup.preview.${outcome}`)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {kinds.map((kind) => (
              <tr key={kind}>
                <th scope="row">{t(`backup.kinds.${kind}`)}</th>
                {outcomes.map((outcome) => (
                  <td key={outcome}>{groupDigits(String(counts[kind][outcome]))}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      )}
      <LikelyDoubles newCustomers={newCustomers} />
      {counts.profile.updated > 0 && <Notice tone="warn">{t('backup.preview.profile')}</Notice>}
      <Differences differences={differences} conflicts={conflicts} newCustomers={newCustomers} />
      {backup.device?.partial && <Notice tone="warn">{t('backup.copy.partial')}</Notice>}
      <p className="muted small">{t(bringsNews({ counts }) ? 'backup.preview.safe' : 'backup.preview.nothingNew')}</p>
    </>
  );
}

import { useMemo } from 'react';
import { useTranslation } from 'react-i18next';
import type { Restored, NewCustomer } from '../../data/backup/restore';
import { useCustomers } from '../../data/customers/use-customers';
import { formatInstant } from '../../i18n/dates';
import { doublesFinder } from '../../ledger/customers/doubles';
import { formatPhone } from '../../ledger/customers/phone';
import { KINDS } from '../../ledger/kinds/kinds';
import { groupDigits } from '../../ledger/money/money';
import { endRightToLeft } from '../../ledger/text';
import { ClosedDaysNotice } from '../../ui/display/closed-days-notice';
import { Notice } from '../../ui/display/notice';
import styles from './backup.module.css';
import { Differences } from './differences';
import { FirstFew } from './first-few';
import { FilesLeftOut, isWhole } from './restore-files';

const OUTCOMES = ['added', 'updated', 'unchanged'] as const;

export function bringsNews({ counts, files, picture }: Restored): boolean {
  if (files.added > 0 || picture === 'added') return true;
  return Object.values(counts).some(({ added, updated, conflicts }) => added + updated + conflicts > 0);
}

function verdictOn(preview: Restored) {
  if (bringsNews(preview)) return 'safe';
  return isWhole(preview) && preview.picture !== 'kept' ? 'nothingNew' : 'nothingElse';
}

export function RestorePreview(preview: Restored) {
  const { t } = useTranslation();
  const { backup, files, picture, differences, newCustomers, closedDays } = preview;
  // To its owner a photo is the file, and not the row that names it.
  const attachment = { ...preview.counts.attachment, added: files.added, unchanged: files.unchanged };
  const counts = { ...preview.counts, attachment };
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
      {(picture === 'added' || picture === 'kept') && <p>{t(`backup.picture.${picture}`)}</p>}
      <FilesLeftOut {...preview} />
      <LikelyDoubles newCustomers={newCustomers} />
      {counts.profile.updated > 0 && <Notice tone="warn">{t('backup.preview.profile')}</Notice>}
      <Differences differences={differences} conflicts={conflicts} newCustomers={newCustomers} />
      {backup.device?.partial && <Notice tone="warn">{t('backup.copy.partial')}</Notice>}
      <p className="muted small">{t(`backup.preview.${verdictOn(preview)}`)}</p>
    </>
  );
}

const nameAndPhone = ({ name, phone }: NewCustomer) =>
  phone ? `${endRightToLeft(name)} (${formatPhone(phone)})` : name;

/** The file's new customers whom the book seems to have already, as when they were retyped from paper. */
function LikelyDoubles({ newCustomers }: { newCustomers: NewCustomer[] }) {
  const { t } = useTranslation();
  const customers = useCustomers();
  const pairs = useMemo(() => {
    // The restore itself brings them into the book, and namesakes within the file were always two people.
    const arriving = new Set(newCustomers.map(({ id }) => id));
    const doublesOf = doublesFinder((customers ?? []).filter(({ id }) => !arriving.has(id)));
    return newCustomers.flatMap((added) =>
      doublesOf(added)
        .slice(0, 1)
        .map(({ person }) => ({ added, held: person })),
    );
  }, [customers, newCustomers]);
  if (pairs.length === 0) return null;
  return (
    <section className="stack">
      <Notice tone="warn">{t('backup.preview.doubles', { count: pairs.length })}</Notice>
      <FirstFew>
        {pairs.map(({ added, held }) => (
          <p key={added.id}>
            <b>{nameAndPhone(added)}</b>
            <br />
            <span className="muted small">{t('backup.preview.heldAs', { name: nameAndPhone(held) })}</span>
          </p>
        ))}
      </FirstFew>
      <p className="muted small">{t('backup.preview.doublesAdvice')}</p>
    </section>
  );
}

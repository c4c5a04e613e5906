import { t } from 'i18next';
import { Calculator } from 'lucide-react';
import { useState } from 'react';
import { useSheetDraft } from '../../data/drafts/use-sheet-draft';
import { useMay } from '../../data/held/use-may';
import { newId } from '../../data/store/ids';
import { commit, commitDraft } from '../../data/commands';
import { deleteReport, saveReport } from '../../data/reports/saved-reports';
import { formatInstant } from '../../i18n/dates';
import { savedReportText } from '../../i18n/saved-report-text';
import { BahiError } from '../../ledger/bahi-error';
import { addDays } from '../../ledger/dates';
import { formatRupees, parseOptionalRupees } from '../../ledger/money/money';
import type { DayBook } from '../../ledger/reports/day-book';
import { dotted } from '../../ledger/text';
import { AmountField } from '../../ui/controls/amount-field';
import { Button } from '../../ui/controls/button';
import { classNames } from '../../ui/class-names';
import { confirmSave } from '../../ui/overlays/confirm-save';
import { TextField } from '../../ui/controls/field';
import { Figure } from '../../ui/display/figure';
import { Notice } from '../../ui/display/notice';
import { FormSheet } from '../../ui/overlays/form-sheet';
import { Question } from '../../ui/overlays/question';
import { useAttempt } from '../../ui/use-attempt';
import styles from './reports.module.css';

type Props = { date: string; day: DayBook };

/** Unlike an entry, a count may be nothing, but that must be typed. */
const parseCount = (text: string) => (/\p{Nd}/u.test(text) ? parseOptionalRupees(text) : null);

function Verdict({ differencePaise }: { differencePaise: number }) {
  const amount = formatRupees(Math.abs(differencePaise));
  if (differencePaise === 0) return <Notice>{t('reports.close.matches')}</Notice>;
  return (
    <Notice tone="warn">{t(differencePaise < 0 ? 'reports.close.short' : 'reports.close.over', { amount })}</Notice>
  );
}

interface CountProps {
  /** The day that the count closes. */
  date: string;
  /** Null if there is no earlier count to go by. */
  expectedPaise: number | null;
  /** It is asked for as the next day's opening cash. */
  isOpening?: boolean;
  onSaved?: () => void;
  onClose: () => void;
}

export function CountSheet({ date, expectedPaise, isOpening, onSaved, onClose }: CountProps) {
  const [id] = useState(newId);
  const { typed, change, sheet, key } = useSheetDraft<{ count: string; note: string }>(`count-${date}`, onClose);
  const { count = '', note = '' } = typed;
  const attempt = useAttempt(undefined, ['countedPaise', 'note']);
  const countedPaise = parseCount(count);

  async function save() {
    if (countedPaise === null) throw new BahiError('bad_amount', { field: 'countedPaise' });
    // A count dated ahead would close every day up to it.
    if (!(await confirmSave({ dates: [{ date, use: 'happened' }] }))) return;
    const close = { date, countedPaise, expectedPaise: expectedPaise ?? countedPaise, note };
    await commitDraft(key, saveReport, id, { purpose: 'dayClose', ...close });
    onClose();
    onSaved?.();
  }

  const title = t(isOpening ? 'reports.close.opening' : 'reports.close.title');
  return (
    <FormSheet title={title} {...sheet} attempt={attempt} onSubmit={save}>
      {expectedPaise !== null && <Figure label={t('reports.close.expected')} paise={expectedPaise} />}
      <AmountField
        data-autofocus
        label={t(isOpening ? 'reports.cash.opening' : 'reports.cash.counted')}
        hint={t(isOpening ? 'reports.close.openingHint' : 'reports.close.hint')}
        value={count}
        onChange={(count) => {
          change({ count });
          attempt.forget();
        }}
        error={attempt.errorOf('countedPaise') && t('reports.close.badCount')}
      />
      <div role="status">
        {countedPaise !== null && expectedPaise !== null && <Verdict differencePaise={countedPaise - expectedPaise} />}
      </div>
      <TextField
        label={t('words.note')}
        value={note}
        onChange={(note) => change({ note })}
        error={attempt.errorOf('note')}
      />
    </FormSheet>
  );
}

export function DayClose({ date, day }: Props) {
  const [sheet, setSheet] = useState<'count' | 'opening' | 'reopen'>();
  const may = useMay();
  const hide = () => setSheet(undefined);
  const [close, ...others] = day.closes;
  const { closingPaise } = day;
  // A first count had no figure of the book's to differ from, even if an opening cash was given later.
  const isChanged =
    close && closingPaise !== null && close.expectedPaise !== closingPaise && day.openedAt < close.createdAt;
  async function reopen() {
    for (const { id } of day.closes) await commit(deleteReport, id);
  }

  return (
    <>
      {close && (
        <>
          {closingPaise !== null && <Verdict differencePaise={close.countedPaise - closingPaise} />}
          {day.hasLaterCash ? (
            <Notice tone="warn">{t('reports.close.laterCash')}</Notice>
          ) : (
            isChanged && (
              <Notice tone="warn">{t('reports.close.changed', { amount: formatRupees(close.expectedPaise) })}</Notice>
            )
          )}
          <p className="muted small">{dotted([formatInstant(close.createdAt), close.createdBy, close.note])}</p>
        </>
      )}
      {may.manage && !close && closingPaise === null && <Notice>{t('reports.close.first')}</Notice>}
      {others.map(({ id, countedPaise, createdAt }) => (
        <p key={id} className="muted small">
          {t('reports.close.other', { amount: formatRupees(countedPaise), when: formatInstant(createdAt) })}
        </p>
      ))}
      {may.manage && (
        <div className={classNames('cluster', styles.counts)}>
          <Button variant={close ? 'secondary' : 'primary'} icon={Calculator} onClick={() => setSheet('count')}>
            {t(close ? 'reports.close.again' : 'reports.close.title')}
          </Button>
          {closingPaise === null && <Button onClick={() => setSheet('opening')}>{t('reports.close.opening')}</Button>}
          {close && (
            <Button variant="quiet" onClick={() => setSheet('reopen')}>
              {t('reports.close.reopen')}
            </Button>
          )}
        </div>
      )}
      {sheet === 'count' && <CountSheet date={date} expectedPaise={closingPaise} onClose={hide} />}
      {sheet === 'opening' && <CountSheet isOpening date={addDays(date, -1)} expectedPaise={null} onClose={hide} />}
      {sheet === 'reopen' && (
        <Question title={t('reports.close.reopen')} yes={t('words.delete')} danger onYes={reopen} onClose={hide}>
          <p>{close && savedReportText(close)}</p>
        </Question>
      )}
    </>
  );
}

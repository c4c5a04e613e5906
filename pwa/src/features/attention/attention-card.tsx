import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { discardAttention, retryAttention, type AttentionItem } from '../../data/use-attention';
import { formatInstant } from '../../i18n/dates';
import { errorText } from '../../i18n/error-text';
import { valueText } from '../../i18n/field-words';
import { keptReportText } from '../../i18n/kept-report-text';
import { Button } from '../../ui/button';
import { FormError } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Question } from '../../ui/question';
import { useAttempt } from '../../ui/use-attempt';
import styles from './attention.module.css';
import { FixSheet } from './fix-sheet';
import { TypedValues } from './typed-values';

/** Which record a change was meant for, as it stands in the book. */
function subjectOf({ current, customerName, typed }: AttentionItem): string {
  if (typed.purpose) return keptReportText(typed);
  if (current && 'purpose' in current) return keptReportText(current);
  if (!current || !('amountPaise' in current)) return customerName;
  const parts = (['type', 'amountPaise', 'date'] as const).map((field) => valueText(field, current[field]));
  return [customerName, ...parts].filter(Boolean).join(' · ');
}

function titleKey({ kind, action }: AttentionItem) {
  if (kind === 'entry' && action !== 'cancel') return `entry.${action}` as const;
  if (kind === 'customer') return action === 'add' ? 'customer.add' : 'customer.edit';
  return 'profile';
}

export function AttentionCard({ item }: { item: AttentionItem }) {
  const { t } = useTranslation();
  const [sheet, setSheet] = useState<'fix' | 'discard'>();
  const attempt = useAttempt();
  const close = () => setSheet(undefined);
  const isReport = item.kind === 'report';
  const title = isReport ? t('activity.kinds.report') : t(`attention.titles.${titleKey(item)}`);
  // It only lost a race, or has no fields, so it can be sent again as it is.
  const sound =
    isReport || ['edit_conflict', 'entry_deleted'].includes(item.code) || ['delete', 'restore'].includes(item.action);

  return (
    <article className="card stack">
      <div>
        <div className={styles.heading}>
          <h3>{title}</h3>
          <span className="muted small">{formatInstant(item.at)}</span>
        </div>
        {(isReport || item.action !== 'add') && <p className="muted small">{subjectOf(item)}</p>}
      </div>
      <Notice tone="warn">
        {errorText(item.code)} {item.source === 'later' && t('attention.stillTrying')}
      </Notice>
      <TypedValues item={item} />
      <FormError>{attempt.error}</FormError>
      <div className={styles.actions}>
        <Button onClick={() => setSheet('discard')}>{t('attention.discard')}</Button>
        {sound ? (
          <Button variant="primary" busy={attempt.busy} onClick={() => attempt.run(() => retryAttention(item))}>
            {t(item.code === 'entry_deleted' ? 'attention.bringBack' : 'attention.useMine')}
          </Button>
        ) : (
          <Button variant="primary" onClick={() => setSheet('fix')}>
            {t('attention.fix')}
          </Button>
        )}
      </div>
      {sheet === 'fix' && <FixSheet item={item} title={title} onClose={close} />}
      {sheet === 'discard' && (
        <Question
          title={t('attention.discardTitle')}
          yes={t('attention.discard')}
          danger
          onYes={() => discardAttention(item.id)}
          onClose={close}
        >
          <p>{t('attention.discardText')}</p>
          <TypedValues item={item} />
        </Question>
      )}
    </article>
  );
}

import type { ParseKeys } from 'i18next';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useWillAsk } from '../../data/held/use-may';
import type { Fields } from '../../ledger/kinds/rows';
import type { Command } from '../../ledger/kinds/mutations';
import { declarationOf, hasOperation } from '../../ledger/kinds/kinds';
import { discardAttention } from '../../data/attention/answers';
import { isClash } from '../../data/attention/refusals';
import { commit } from '../../data/commands';
import { retryAttention, type AttentionItem } from '../../data/attention/use-attention';
import { formatInstant } from '../../i18n/dates';
import { errorText } from '../../i18n/error-text';
import { valueText } from '../../i18n/field-words';
import { orderChangeText } from '../../i18n/order-words';
import type { OrderChange } from '../../ledger/kinds/order-change';
import { savedReportText } from '../../i18n/saved-report-text';
import type { BillKind } from '../../ledger/purchases/purchase';
import { dotted } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { Notice } from '../../ui/display/notice';
import { orHeld } from '../../ui/overlays/or-toast';
import { Question } from '../../ui/overlays/question';
import { useAttempt } from '../../ui/use-attempt';
import { announce } from './announce';
import styles from './attention.module.css';
import { BothValues } from './both-values';
import { confirmRetry } from './confirm-retry';
import { FixSheet } from './fix-sheet';
import { TypedValues } from './typed-values';

/** Which record a change was meant for, as it stands in the book. */
function subjectOf({ kind, action, current, customerName, typed }: AttentionItem): string {
  const row = (action === 'add' ? typed : (current ?? {})) as Fields;
  if (kind === 'report' && row.purpose) return savedReportText(row);
  if (kind === 'orderChange' && row.purpose)
    return dotted([customerName, orderChangeText(row as unknown as OrderChange)]);
  const parts = declarationOf(kind).summary.map((field) => field in row && valueText(field, row[field]));
  return dotted([customerName, ...parts]);
}

/** An invoice has a card of its own. */
type Titled = Exclude<Command['name'], `${BillKind}.${string}`>;

function titleKey({ kind, action }: AttentionItem): ParseKeys {
  return hasOperation(kind, action) ? `attention.titles.${`${kind}.${action}` as Titled}` : 'activity.action';
}

/** The words of the two answers to a clash: the one that leaves the book, and the one that changes it. */
function answersTo({ action, code, from }: AttentionItem) {
  if (from) return ['keepBooks', 'useNewer'] as const;
  if (action === 'delete') return ['keepEntry', 'deleteAnyway'] as const;
  if (code !== 'entry_deleted') return ['keepBooks', 'useMine'] as const;
  return ['leaveDeleted', action === 'edit' ? 'bringBack' : 'useMine'] as const;
}

export function AttentionCard({ item }: { item: AttentionItem }) {
  const { t } = useTranslation();
  const [sheet, setSheet] = useState<'fix' | 'discard'>();
  const attempt = useAttempt();
  const close = () => setSheet(undefined);
  const isEditable = hasOperation(item.kind, 'edit');
  const title = t(titleKey(item));
  const isChoice = item.action !== 'add' && (isClash(item) || item.code === 'merge_kinds_differ');
  // It only lost a race, or has no fields to fix, so it can be sent again as it is.
  const canResend =
    !isEditable ||
    isChoice ||
    ('mergedInto' in item.typed && item.action === 'edit') ||
    ['delete', 'restore'].includes(item.action);
  const isCompared = isChoice || item.action === 'edit';
  const [keep, use] = answersTo(item);
  const asks = useWillAsk(item.kind, item.action, item.current ?? undefined, item.typed);
  const discard = async () => announce(await commit(discardAttention, item.id));
  const retry = async () => (await confirmRetry(item)) && announce(await orHeld(retryAttention(item)));

  return (
    <article className="card stack">
      <div>
        <div className={styles.heading}>
          <h3>{title}</h3>
          {!isCompared && <span className="muted small">{formatInstant(item.at)}</span>}
        </div>
        {(!isEditable || item.action !== 'add') && <p className="muted small">{subjectOf(item)}</p>}
      </div>
      <Notice tone="warn">
        {item.from ? t('attention.lateDetails', { name: item.from.name }) : errorText(item.code)}{' '}
        {item.source === 'later' && t('attention.stillTrying')}
      </Notice>
      {isCompared && item.current ? <BothValues item={item} current={item.current} /> : <TypedValues item={item} />}
      <FormError>{attempt.error}</FormError>
      {/* In a choice, each answer is under its values, and neither is urged: the late one is often the stale one. */}
      <div className={isChoice ? styles.choices : styles.actions}>
        {isChoice ? (
          <Button onClick={() => attempt.run(discard)}>{t(`attention.${keep}`)}</Button>
        ) : (
          <Button onClick={() => setSheet('discard')}>{t('attention.discard')}</Button>
        )}
        {canResend ? (
          <Button variant={isChoice ? undefined : 'primary'} busy={attempt.busy} onClick={() => attempt.run(retry)}>
            {t(asks ? 'held.ask' : `attention.${use}`)}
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
          onYes={discard}
          onClose={close}
        >
          <p>{t('attention.discardText')}</p>
          <TypedValues item={item} />
        </Question>
      )}
    </article>
  );
}

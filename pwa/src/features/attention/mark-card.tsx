import { useTranslation } from 'react-i18next';
import { discardAttention } from '../../data/attention/answers';
import { isClash } from '../../data/attention/refusals';
import { retryAttention, type AttentionItem } from '../../data/attention/use-attention';
import { commit } from '../../data/commands';
import { useOrders } from '../../data/deliveries/use-deliveries';
import { useWillAsk } from '../../data/held/use-may';
import { formatDay, formatInstant } from '../../i18n/dates';
import { errorText } from '../../i18n/error-text';
import { markText, markValues } from '../../i18n/order-words';
import type { Entry } from '../../ledger/kinds/entry';
import { dotted } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { TwoValues } from '../../ui/controls/two-values';
import { Notice } from '../../ui/display/notice';
import { orHeld } from '../../ui/overlays/or-toast';
import { useAttempt } from '../../ui/use-attempt';
import { announce } from './announce';
import styles from './attention.module.css';

/** A day's delivery that the book did not take: nearly always because another phone marked it otherwise. */
export function MarkCard({ item }: { item: AttentionItem }) {
  const { t } = useTranslation();
  const attempt = useAttempt();
  const current = item.current as Entry | null;
  const own = { ...current, deleted: false, ...item.typed } as Entry;
  const unit = useOrders()?.find(({ id }) => id === own.standingOrderId)?.unit;
  const asks = useWillAsk('entry', item.action, current ?? undefined, item.typed);
  const theirs = current?.history?.findLast(({ old }) => old) ?? { by: current?.createdBy, at: current?.createdAt };
  const discard = async () => announce(await commit(discardAttention, item.id));
  const retry = async () => announce(await orHeld(retryAttention(item)));

  return (
    <article className="card stack">
      <div>
        <h3>{dotted([item.customerName, own.note]) || t('orders.delivery')}</h3>
        {own.date && <p className="muted small">{formatDay(own.date)}</p>}
      </div>
      <Notice tone="warn">
        {isClash(item) ? t('orders.differs') : errorText(item.code)}{' '}
        {item.source === 'later' && t('attention.stillTrying')}
      </Notice>
      {current ? (
        <TwoValues
          names={undefined}
          sides={[
            {
              title: t('attention.inBook'),
              detail: dotted([theirs.by, theirs.at && formatInstant(theirs.at)]),
              values: markValues(current, unit),
            },
            { title: t('attention.yours'), detail: formatInstant(item.at), values: markValues(own, unit) },
          ]}
        />
      ) : (
        <b>{markText(own, unit)}</b>
      )}
      <FormError>{attempt.error}</FormError>
      <div className={styles.choices}>
        <Button onClick={() => attempt.run(discard)}>{t(current ? 'attention.keepBooks' : 'attention.discard')}</Button>
        <Button busy={attempt.busy} onClick={() => attempt.run(retry)}>
          {t(asks ? 'held.ask' : 'attention.useMine')}
        </Button>
      </div>
    </article>
  );
}

import { useTranslation } from 'react-i18next';
import { retryAttention, type AttentionItem } from '../../data/attention/use-attention';
import { giveUpCorrection } from '../../data/attention/answers';
import { commit } from '../../data/commands';
import type { Invoice } from '../../ledger/invoices/invoice';
import { formatRupees } from '../../ledger/money/money';
import { Button } from '../../ui/controls/button';
import { Notice } from '../../ui/display/notice';
import { orToast } from '../../ui/overlays/or-toast';
import styles from './attention.module.css';

/** Two devices corrected one invoice. The book has `rival`, and whichever gives way stays in it as cancelled. */
export function RivalCard({ item, rival }: { item: AttentionItem; rival: Invoice }) {
  const { t } = useTranslation();
  const { number } = rival;
  const own = item.invoice;
  return (
    <article className="card stack">
      <h3>
        {t('invoices.invoice')} {own?.number}
      </h3>
      <p>
        <b>{formatRupees(own?.totals.payablePaise ?? 0)}</b> · {own?.buyer.name || t('invoices.walkIn')} ·{' '}
        {own?.lines.map(({ name }) => name).join(', ')}
      </p>
      <Notice tone="warn">
        {t('invoices.correct.rival', { number, amount: formatRupees(rival.totals.payablePaise) })}
      </Notice>
      <div className={styles.actions}>
        <Button
          onClick={() => orToast(() => commit(giveUpCorrection, item, t('invoices.view.replacedBy', { number })))}
        >
          {t('invoices.correct.keepOther')}
        </Button>
        <Button variant="primary" onClick={() => orToast(() => retryAttention(item))}>
          {t('invoices.correct.useThis')}
        </Button>
      </div>
    </article>
  );
}

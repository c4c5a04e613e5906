import { RefreshCw } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { syncNow } from '../../data/sync/start-sync';
import { isWarning } from '../../data/attention/refusals';
import { useAttention, type AttentionItem } from '../../data/attention/use-attention';
import { Button } from '../../ui/controls/button';
import { EmptyState } from '../../ui/lists/empty-state';
import { Loading } from '../../ui/lists/loading';
import { PageBar } from '../../ui/page-bar';
import { AttentionCard } from './attention-card';
import { DamageCard } from './damage-card';
import { HeldCard } from './held-card';
import { InvoiceCard } from './invoice-card';
import { useSyncSummary } from './sync-summary';

export function AttentionPage() {
  const { t } = useTranslation();
  const items = useAttention();
  return (
    <>
      <PageBar back="/dashboard" />
      {!items && <Loading />}
      {items?.length === 0 && <NothingAmiss />}
      {items && items.length > 0 && (
        <div className="page">
          <div>
            <h2 className="page-title">{t('sync.chip.attention')}</h2>
            {!items.every((item) => isWarning(item) || item.source === 'held') && (
              <p className="muted">{t('sync.explained.attention')}</p>
            )}
          </div>
          {items.map((item) => (
            <Card key={item.id} item={item} />
          ))}
        </div>
      )}
    </>
  );
}

function Card({ item }: { item: AttentionItem }) {
  if (item.source === 'damage') return <DamageCard item={item} />;
  if (item.source === 'held') return <HeldCard item={item} />;
  return item.kind === 'invoice' ? <InvoiceCard item={item} /> : <AttentionCard item={item} />;
}

function NothingAmiss() {
  const { t } = useTranslation();
  const { state, icon, explanation } = useSyncSummary();
  return (
    <EmptyState icon={icon} title={t('sync.nothingAmiss')} text={explanation}>
      {state !== 'synced' && (
        <Button icon={RefreshCw} onClick={syncNow}>
          {t('sync.now')}
        </Button>
      )}
    </EmptyState>
  );
}

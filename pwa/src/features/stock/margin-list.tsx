import { TrendingUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { ItemMargin } from '../../data/stock/read-margins';
import { useMargins } from '../../data/stock/use-stock';
import { stockText } from '../../i18n/stock-words';
import { sumOf } from '../../ledger/gst/tax';
import { formatRupees } from '../../ledger/money/money';
import { dotted } from '../../ledger/text';
import { Figure } from '../../ui/display/figure';
import { BookRow } from '../../ui/lists/book-row';
import { EmptyState } from '../../ui/lists/empty-state';
import { VirtualList } from '../../ui/lists/virtual-list';
import { NotYet } from './stock-gate';
import styles from './stock.module.css';

/** The margin, with its share of the sales beside `label`. */
function MarginFigure(props: { label?: string; salesPaise: number; costPaise: number; size: 'row' | 'lg' }) {
  const { label, salesPaise, costPaise, size } = props;
  const paise = salesPaise - costPaise;
  const share = salesPaise > 0 && `${Math.round((1000 * paise) / salesPaise) / 10}%`.replace('-', '−');
  return <Figure size={size} label={dotted([label, share])} paise={paise} tone={paise < 0 ? 'given' : undefined} />;
}

function Row({ item, soldMilli, salesPaise, costPaise }: ItemMargin) {
  const { t } = useTranslation();
  const figure =
    costPaise === null ? (
      <span className={styles.quantity}>{t('stock.noCost')}</span>
    ) : (
      <MarginFigure size="row" salesPaise={salesPaise} costPaise={costPaise} />
    );
  return (
    <BookRow name={item.name} to={`/stock/${item.id}`} figure={figure}>
      <span>
        {t('stock.margin.sold', { quantity: stockText(soldMilli, item.unit), amount: formatRupees(salesPaise) })}
      </span>
    </BookRow>
  );
}

function Summary({ margins }: { margins: ItemMargin[] }) {
  const { t } = useTranslation();
  const costed = margins.filter(({ costPaise }) => costPaise !== null);
  const salesPaise = sumOf(costed, (margin) => margin.salesPaise);
  const costPaise = sumOf(costed, (margin) => margin.costPaise ?? 0);
  const leftOut = margins.length - costed.length;
  return (
    <section className={styles.summary} aria-label={t('stock.margin.margin')}>
      <MarginFigure size="lg" label={t('stock.margin.margin')} salesPaise={salesPaise} costPaise={costPaise} />
      <div className={styles.figures}>
        <Figure label={t('stock.margin.sales')} paise={salesPaise} />
        <Figure label={t('stock.margin.cost')} paise={costPaise} />
      </div>
      <p className="muted small">
        {leftOut > 0 && t('stock.leftOut', { count: leftOut })} {t('stock.margin.rule')} {t('stock.method')}
      </p>
    </section>
  );
}

/** Its children choose the dates. */
export function MarginList({ dates, children }: { dates: { from: string; to: string }; children: ReactNode }) {
  const { t } = useTranslation();
  const margins = useMargins(dates);
  const header = (
    <div className={styles.header}>
      {children}
      {margins && margins.length > 0 && <Summary margins={margins} />}
    </div>
  );
  return (
    <div className={styles.list}>
      <VirtualList
        label={t('stock.margin.title')}
        header={header}
        items={margins ?? []}
        row={(margin) => <Row {...margin} />}
      >
        {!margins && <NotYet answer={margins} />}
        {margins?.length === 0 && (
          <EmptyState icon={TrendingUp} title={t('stock.margin.none')} text={t('stock.margin.noneHint')} />
        )}
      </VirtualList>
    </div>
  );
}

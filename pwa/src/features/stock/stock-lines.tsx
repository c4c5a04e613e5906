import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { commit } from '../../data/commands';
import { useMay } from '../../data/held/use-may';
import type { Line } from '../../data/stock/read-stock';
import { useStockLines } from '../../data/stock/use-stock';
import { removeCount } from '../../data/stock/write-counts';
import { formatDay } from '../../i18n/dates';
import { countText, stockText } from '../../i18n/stock-words';
import type { ListedItem } from '../../ledger/kinds/item';
import type { StockCount } from '../../ledger/kinds/stock-count';
import { partyOf } from '../../ledger/purchases/purchase';
import { dateOf } from '../../ledger/stock/moves';
import { dotted } from '../../ledger/text';
import { classNames } from '../../ui/class-names';
import { LoadMore } from '../../ui/lists/load-more';
import { Loading } from '../../ui/lists/loading';
import { RowLink } from '../../ui/lists/row-link';
import { orHeld } from '../../ui/overlays/or-toast';
import { Question } from '../../ui/overlays/question';
import styles from './stock.module.css';

type RowProps = { line: Line; unit: string; onRemove?: (count: StockCount) => void };

function Row({ line: { move, beforeMilli, milli, bill, count, waiting }, unit, onRemove }: RowProps) {
  const { t } = useTranslation();
  const { way, id } = move;
  const isPurchase = way === 'bought' || way === 'sentBack';
  const party = bill && (partyOf(bill).name || t('invoices.walkIn'));
  const deed =
    way === 'count'
      ? t(`stock.causes.${count?.cause ?? 'counted'}`)
      : t(move.milli === 0 ? 'stock.priceCut' : `stock.ways.${way}`);
  const details = [
    dateOf(move) && formatDay(dateOf(move)),
    bill?.number,
    count?.createdBy,
    count?.note,
    waiting && t('entries.waiting'),
  ];
  const change = milli - beforeMilli;
  const face = (
    <>
      <span>
        {dotted([deed, party])} <span className="muted small">{dotted(details)}</span>
      </span>{' '}
      <span className={styles.quantity}>
        <b>{(change > 0 ? '+' : '') + stockText(change)}</b> {t('stock.thenLeft', { quantity: stockText(milli, unit) })}
      </span>
    </>
  );
  if (way !== 'count') {
    return (
      <RowLink className={styles.line} to={`/${isPurchase ? 'purchases' : 'invoices'}/${id}`}>
        {face}
      </RowLink>
    );
  }
  const className = classNames(styles.line, styles.counted);
  return count && onRemove ? (
    <button type="button" className={className} onClick={() => onRemove(count)}>
      {face}
    </button>
  ) : (
    <div className={className}>{face}</div>
  );
}

/** Why an item's stock is what it is. */
export function StockLines({ item }: { item: ListedItem }) {
  const { t } = useTranslation();
  const page = useStockLines(item.id);
  const [removing, setRemoving] = useState<StockCount>();
  const onRemove = useMay().write ? setRemoving : undefined;
  if (!page) return <Loading />;
  if (page.entries.length === 0) return <p className="muted">{t('stock.noMoves')}</p>;

  return (
    <>
      {[false, true].map((isPast) => {
        const lines = page.entries.filter((line) => line.isPast === isPast);
        const title = t(isPast ? 'stock.beforeCount' : 'stock.moves');
        return (
          lines.length > 0 && (
            <section key={title} className="stack" aria-label={title}>
              <h3 className="section-title">{title}</h3>
              <ul className={styles.lines}>
                {lines.map((line) => (
                  <li key={line.move.id}>
                    <Row line={line} unit={item.unit} onRemove={onRemove} />
                  </li>
                ))}
              </ul>
            </section>
          )
        );
      })}
      {page.hasMore && <LoadMore shown={page.entries.length} onMore={page.loadMore} />}
      {removing && (
        <Question
          title={t('stock.count.remove')}
          yes={t('stock.count.removeYes')}
          danger
          onYes={() => orHeld(commit(removeCount, removing.id))}
          onClose={() => setRemoving(undefined)}
        >
          <p>{countText(removing, item.unit)}</p>
          <p className="muted">{t('stock.count.removeText')}</p>
        </Question>
      )}
    </>
  );
}

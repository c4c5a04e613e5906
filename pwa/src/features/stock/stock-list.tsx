import { Boxes, CircleCheck, SearchX } from 'lucide-react';
import { useEffect, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { create } from 'zustand';
import { onBookChange } from '../../data/account/session';
import { useMay } from '../../data/held/use-may';
import { findItems } from '../../ledger/items/find-items';
import { useStock } from '../../data/stock/use-stock';
import type { ListedItem } from '../../ledger/kinds/item';
import { formatRupees } from '../../ledger/money/money';
import { SHELVES, shelvesOf, valueOf, type Shelf, type Shelves } from '../../ledger/stock/shelf';
import { ButtonLink } from '../../ui/controls/button';
import { ToggleChip } from '../../ui/controls/chip';
import { SearchBox } from '../../ui/controls/search-box';
import { Figure } from '../../ui/display/figure';
import { BookRow } from '../../ui/lists/book-row';
import { EmptyState } from '../../ui/lists/empty-state';
import { VirtualList, type ListPlace } from '../../ui/lists/virtual-list';
import { precomputeSounds } from '../../ui/precompute-sounds';
import { CountSheet } from './count-sheet';
import { StockFigure } from './stock-figure';
import { NotYet } from './stock-gate';
import styles from './stock.module.css';

/** Outlives the page, so that Back finds the list as it was left. */
const useListView = create<{ query: string; shown: Shelf }>(() => ({ query: '', shown: 'all' }));
const place: ListPlace = {};

onBookChange(() => useListView.setState(useListView.getInitialState()));

function Summary({ valuePaise, uncosted }: Shelves) {
  const { t } = useTranslation();
  return (
    <section className={styles.summary} aria-label={t('stock.value')}>
      <Figure size="lg" label={t('stock.value')} paise={valuePaise} />
      <p className="muted small">
        {uncosted.length > 0 && t('stock.leftOut', { count: uncosted.length })} {t('stock.method')}
      </p>
    </section>
  );
}

export function StockList() {
  const stock = useStock();
  return stock ? <List {...stock} /> : <NotYet answer={stock} />;
}

function List({ items, levelOf }: NonNullable<ReturnType<typeof useStock>>) {
  const { t } = useTranslation();
  const may = useMay();
  const view = useListView();
  const terms = view.query;
  const [counting, setCounting] = useState<ListedItem>();
  const shelves = useMemo(() => shelvesOf(items, levelOf), [items, levelOf]);
  const offered = SHELVES.filter(
    (shelf) =>
      shelf === 'all' || shelf === 'low' || (shelves[shelf].length > 0 && (shelf !== 'uncosted' || may.seeTotals)),
  );
  const shown = offered.includes(view.shown) ? view.shown : 'all';
  const listed = shelves[shown];
  const rows = useMemo(() => findItems(listed, terms), [listed, terms]);
  useEffect(() => precomputeSounds(listed), [listed]);

  if (items.length === 0) {
    return (
      <EmptyState icon={Boxes} title={t('stock.empty')} text={t('stock.emptyHint')}>
        <ButtonLink variant="primary" to="/items">
          {t('items.title')}
        </ButtonLink>
      </EmptyState>
    );
  }

  function row(item: ListedItem) {
    const level = levelOf(item.id);
    const valuePaise = valueOf(item, level);
    // All that these lack is a count, so a shop gets through them with one tap each.
    const isToCount = may.write && (shown === 'uncounted' || shown === 'uncosted');
    return (
      <BookRow
        name={item.name}
        figure={<StockFigure item={item} level={level} />}
        {...(isToCount ? { onClick: () => setCounting(item) } : { to: `/stock/${item.id}` })}
      >
        {may.seeTotals && level.milli > 0 && (
          <span>{valuePaise === null ? t('stock.noCost') : formatRupees(valuePaise)}</span>
        )}
      </BookRow>
    );
  }

  const header = (
    <div className={styles.header}>
      {may.seeTotals && <Summary {...shelves} />}
      <SearchBox
        placeholder={t('stock.search')}
        value={view.query}
        onChange={(query) => useListView.setState({ query })}
      />
      <div role="group" aria-label={t('invoices.list.show')} className="cluster">
        {offered.map((shelf) => (
          <ToggleChip key={shelf} on={shelf === shown} onClick={() => useListView.setState({ shown: shelf })}>
            {t(`stock.shown.${shelf}`)} {shelves[shelf].length.toLocaleString('en-IN')}
          </ToggleChip>
        ))}
      </div>
    </div>
  );

  return (
    <div className={styles.list}>
      <VirtualList
        label={t('stock.title')}
        header={header}
        items={rows}
        row={row}
        place={place}
        topic={`${shown} ${terms}`}
        reuseRows
      >
        {rows.length === 0 &&
          (shown === 'low' && terms === '' ? (
            <EmptyState icon={CircleCheck} title={t('stock.noneLow')} text={t('stock.noneLowHint')} high />
          ) : (
            <EmptyState icon={SearchX} title={t('stock.noMatch')} text={t('lists.noMatchHint')} high />
          ))}
      </VirtualList>
      {counting && <CountSheet item={counting} level={levelOf(counting.id)} onClose={() => setCounting(undefined)} />}
    </div>
  );
}

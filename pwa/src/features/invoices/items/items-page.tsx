import { Boxes, FileUp, Package, Plus, ReceiptText, ScanBarcode, SearchX } from 'lucide-react';
import { memo, useEffect, useMemo, useState, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { useMay } from '../../../data/held/use-may';
import { useRememberedItems } from '../../../data/invoices/use-invoices';
import { useItems } from '../../../data/items/use-items';
import { useProfile } from '../../../data/profile/use-profile';
import { useKeepsStock, useLevels } from '../../../data/stock/use-stock';
import { stockText } from '../../../i18n/stock-words';
import { latinDigits } from '../../../ledger/digits';
import type { Dealer } from '../../../ledger/invoices/invoice';
import { dealerOf } from '../../../ledger/invoices/sale';
import { findItems, withBarcode } from '../../../ledger/items/find-items';
import { isGtin } from '../../../ledger/items/keys';
import { unlistedItems } from '../../../ledger/items/known-items';
import type { ListedItem } from '../../../ledger/kinds/item';
import { hasInvoices, planLacks } from '../../../ledger/plans';
import type { Level } from '../../../ledger/stock/level';
import { trim } from '../../../ledger/text';
import { Button, ButtonLink } from '../../../ui/controls/button';
import { ToggleChip } from '../../../ui/controls/chip';
import { IconButton } from '../../../ui/controls/icon-button';
import { SearchBox } from '../../../ui/controls/search-box';
import { Figure } from '../../../ui/display/figure';
import { BookRow } from '../../../ui/lists/book-row';
import { EmptyState } from '../../../ui/lists/empty-state';
import { Loading } from '../../../ui/lists/loading';
import { VirtualList } from '../../../ui/lists/virtual-list';
import { PageBar } from '../../../ui/page-bar';
import { precomputeSounds } from '../../../ui/precompute-sounds';
import { useWide } from '../../../ui/use-wide';
import { whenIdle } from '../../../ui/when-idle';
import styles from '../invoices.module.css';
import { CameraSheet } from './camera-sheet';
import { ItemSheet } from './item-sheet';
import { ItemsLocked } from './items-locked';
import { priceTerms } from './item-words';
import { SoldSheet } from './sold-sheet';
import { useScanner } from './use-scanner';

type Opening = Omit<ComponentProps<typeof ItemSheet>, 'onClose'>;

type RowProps = { item: ListedItem; level?: Level; dealer: Dealer; onOpen: (opening: Opening) => void };

const Row = memo(function Row({ item, level, dealer, onOpen }: RowProps) {
  const { t } = useTranslation();
  const { name, unit, barcode, salePricePaise } = item;
  const left = level?.isStocked && t('stock.thenLeft', { quantity: stockText(level.milli, unit) });
  const label = unit && t('items.per', { unit });
  return (
    <BookRow
      name={name}
      onClick={() => onOpen({ item })}
      figure={salePricePaise > 0 && <Figure size="row" {...{ label, paise: salePricePaise }} />}
    >
      <span>{priceTerms(item, dealer) || barcode}</span>
      {left && <span> {left}</span>}
    </BookRow>
  );
});

export function ItemsPage() {
  const { t } = useTranslation();
  const may = useMay();
  const wide = useWide();
  const shop = useProfile();
  const list = useItems();
  const sold = useRememberedItems();
  const [keepsStock, levelOf] = [useKeepsStock(), useLevels()];
  const [query, setQuery] = useState('');
  const [wantsArchived, setWantsArchived] = useState(false);
  const [sheet, setSheet] = useState<Opening | 'sold' | 'camera'>();
  const close = () => setSheet(undefined);
  const archivedCount = useMemo(() => list?.filter(({ archived }) => archived).length ?? 0, [list]);
  const showsArchived = wantsArchived && archivedCount > 0;
  const side = useMemo(() => list?.filter(({ archived }) => archived === showsArchived) ?? [], [list, showsArchived]);
  const found = useMemo(() => findItems(side, query), [side, query]);
  const unlisted = useMemo(() => (list && sold ? unlistedItems(list, sold) : []), [list, sold]);
  useEffect(() => precomputeSounds(side), [side]);

  const isLocked = planLacks(shop, hasInvoices);
  const mayAdd = may.write && !isLocked;

  function openScanned(barcode: string) {
    const [item] = withBarcode(list ?? [], barcode).toSorted((a, b) => Number(a.archived) - Number(b.archived));
    setQuery(item || mayAdd ? '' : barcode);
    setSheet(item ? { item } : mayAdd ? { wanted: { barcode } } : undefined);
  }
  useScanner((code) => list !== undefined && (isGtin(code) || withBarcode(list, code).length > 0), openScanned);

  function add() {
    const typed = trim(query);
    const wanted = /^\d{8,}$/.test(latinDigits(typed)) ? { barcode: typed } : { name: typed };
    setSheet(typed && found.length === 0 ? { wanted } : {});
  }

  const bar = (
    <PageBar title={t('items.title')} back="/invoices">
      {keepsStock && (
        <ButtonLink variant="quiet" icon={Boxes} to="/stock">
          {t('stock.title')}
        </ButtonLink>
      )}
    </PageBar>
  );
  if (!shop || !list) return <Loading />;
  if (isLocked && list.length === 0) {
    return (
      <>
        {bar}
        <ItemsLocked />
      </>
    );
  }

  const start = mayAdd && (
    <Button variant="primary" icon={Plus} onClick={add}>
      {t('items.add')}
    </Button>
  );
  const bringIn = may.manage && !isLocked && (
    <>
      {unlisted.length > 0 && (
        <Button variant={list.length > 0 ? 'quiet' : undefined} icon={ReceiptText} onClick={() => setSheet('sold')}>
          {t('items.sold.offer', { count: unlisted.length })}
        </Button>
      )}
      <ButtonLink variant={list.length > 0 ? 'quiet' : undefined} icon={FileUp} to="/items/import">
        {t('items.import.title')}
      </ButtonLink>
    </>
  );
  const header = (
    <div className={styles.listHeader}>
      <SearchBox
        placeholder={t('items.searchHint')}
        value={query}
        onChange={setQuery}
        // Readies the search while the finger goes to the first letter.
        onFocus={() => void whenIdle().then(() => findItems(side, 'a'))}
        onEnter={() => found.length === 1 && setSheet({ item: found[0] })}
      >
        <IconButton icon={ScanBarcode} label={t('items.scan.title')} onClick={() => setSheet('camera')} />
      </SearchBox>
      {wide && start}
      <div className="cluster">
        {list.length > 0 && !query && bringIn}
        {archivedCount > 0 && (
          <ToggleChip on={showsArchived} onClick={() => setWantsArchived(!showsArchived)}>
            {t('items.archived', { number: archivedCount })}
          </ToggleChip>
        )}
      </div>
    </div>
  );

  return (
    <div className={styles.list}>
      {bar}
      <VirtualList
        label={t('items.title')}
        header={header}
        items={found}
        reuseRows
        row={(item) => <Row item={item} level={levelOf?.(item.id)} dealer={dealerOf(shop)} onOpen={setSheet} />}
        topic={`${showsArchived} ${query}`}
      >
        {found.length === 0 &&
          (query ? (
            <EmptyState high icon={SearchX} title={t('items.noMatch')} text={t('lists.noMatchHint')} />
          ) : (
            <EmptyState icon={Package} title={t('items.empty.title')} text={t('items.empty.text')}>
              {list.length === 0 && bringIn}
            </EmptyState>
          ))}
      </VirtualList>
      {!wide && start && <div className={styles.footer}>{start}</div>}
      {sheet === 'sold' && <SoldSheet sold={unlisted} onClose={close} />}
      {sheet === 'camera' && <CameraSheet onScan={openScanned} onClose={close} />}
      {typeof sheet === 'object' && <ItemSheet {...sheet} onClose={close} />}
    </div>
  );
}

import { Package, PencilLine, Plus, ReceiptText, SearchX, Truck } from 'lucide-react';
import { useDeferredValue, useEffect, useMemo, useState, type ReactNode } from 'react';
import { create } from 'zustand';
import { readDraft } from '../../data/drafts/drafts';
import { onBookChange } from '../../data/account/session';
import { useMay } from '../../data/held/use-may';
import { useInvoiceList, type InvoiceCard, type InvoiceRow } from '../../data/invoices/use-invoices';
import { pathOfBill, useBillWords } from '../../i18n/bill-words';
import { formatDay } from '../../i18n/dates';
import { localDate } from '../../ledger/dates';
import { latinDigits } from '../../ledger/digits';
import { formatRupees } from '../../ledger/money/money';
import type { BillKind } from '../../ledger/purchases/purchase';
import { textFinder } from '../../ledger/search/search';
import { dotted, trim } from '../../ledger/text';
import { BookRow } from '../../ui/lists/book-row';
import { ButtonLink } from '../../ui/controls/button';
import { ToggleChip } from '../../ui/controls/chip';
import { EmptyState } from '../../ui/lists/empty-state';
import { Figure } from '../../ui/display/figure';
import { LoadMore } from '../../ui/lists/load-more';
import { Loading } from '../../ui/lists/loading';
import { SearchBox } from '../../ui/controls/search-box';
import { useWide } from '../../ui/use-wide';
import { VirtualList, type ListPlace } from '../../ui/lists/virtual-list';
import { dueText } from './due-text';
import { DRAFTS, isWorthKeeping, type InvoiceDraft } from './invoice-draft';
import styles from './invoices.module.css';

const SHOWN = ['all', 'due', 'paid', 'cancelled'] as const;

const createListView = () =>
  create<{ query: string; shown: (typeof SHOWN)[number] }>(() => ({ query: '', shown: 'all' }));

/** Outlive the page, so that Back finds the list as it was left. */
const LIST_VIEWS = { invoice: createListView(), purchase: createListView() };
const PLACES: Record<BillKind, ListPlace> = { invoice: {}, purchase: {} };

onBookChange(() => {
  for (const view of Object.values(LIST_VIEWS)) view.setState(view.getInitialState());
});

function cardMatcher(query: string) {
  const plain = latinDigits(trim(query)).toLowerCase();
  if (plain === '') return undefined;
  const finds = textFinder(query);
  // Item lists are nearly all different, so matching them by sound would cost more than the rest together.
  return ({ number, name, phone, items }: InvoiceCard) =>
    `${number}\n${phone}\n${items}`.toLowerCase().includes(plain) || finds(name);
}

function Row({
  kind,
  id,
  name,
  number,
  items,
  againstId,
  status,
  payablePaise,
  duePaise,
  dueDate,
  waiting,
}: InvoiceRow & { kind: BillKind }) {
  const t = useBillWords(kind);
  const due = dueText(dueDate, duePaise, localDate());
  const standing = status ? t(`invoices.status.${status}`) : againstId && t('invoices.credit.title');
  const isPartDue = status === 'partPaid' || (status === 'due' && duePaise < payablePaise);
  const label = isPartDue ? t('invoices.list.left', { amount: formatRupees(duePaise) }) : standing;
  const tone = duePaise > 0 ? 'given' : status === 'paid' ? 'received' : undefined;
  return (
    <div className={status === 'cancelled' ? styles.void : undefined}>
      <BookRow
        name={name || t('invoices.walkIn')}
        to={pathOfBill(kind, id)}
        figure={<Figure size="row" label={label} paise={payablePaise} tone={tone} />}
      >
        <span className={styles.detail}>
          <span>{dotted([number || t('purchases.noNumber'), waiting && t('entries.waiting')])}</span>{' '}
          <span className={`truncate ${styles.sold}`}>{items}</span>
        </span>
        {due && <span> {due}</span>}
      </BookRow>
    </div>
  );
}

export const InvoicesPage = () => <BillList kind="invoice" />;

interface Props {
  kind: BillKind;
  /** Lists only this supplier's, and a new one is theirs. */
  supplierId?: string;
  /** Stands in for the links to what is kept beside the invoices. */
  children?: ReactNode;
}

export function BillList({ kind, supplierId, children }: Props) {
  const useListView = LIST_VIEWS[kind];
  const t = useBillWords(kind);
  const may = useMay();
  const { query, shown } = useListView();
  const terms = useDeferredValue(query);
  const page = useInvoiceList({
    kind,
    customerId: supplierId,
    matches: useMemo(() => cardMatcher(terms), [terms]),
    status: shown === 'all' ? undefined : shown,
  });
  const rows = useMemo(
    () => (page?.entries ?? []).map((row, at, all) => ({ ...row, opensDay: row.date !== all[at - 1]?.date })),
    [page?.entries],
  );
  const wide = useWide();
  const [hasDraft, setHasDraft] = useState(false);
  useEffect(
    () => void readDraft<InvoiceDraft>(DRAFTS[kind]).then((draft) => setHasDraft(isWorthKeeping(draft))),
    [kind],
  );

  const start = may.write && (
    <ButtonLink
      variant="primary"
      icon={hasDraft ? PencilLine : Plus}
      to={`/${kind}s/new${supplierId ? `?supplier=${supplierId}` : ''}`}
    >
      {t(hasDraft ? 'invoices.list.resume' : 'invoices.new')}
    </ButtonLink>
  );
  const header = (
    <div className={styles.listHeader}>
      <SearchBox
        placeholder={t('invoices.list.searchHint')}
        value={query}
        onChange={(query) => useListView.setState({ query })}
      />
      {wide && start}
      {kind === 'invoice' ? (
        <nav aria-label={t('items.besideBills')} className={styles.beside}>
          <ButtonLink variant="quiet" icon={Package} to="/items">
            {t('items.title')}
          </ButtonLink>
          <ButtonLink variant="quiet" icon={Truck} to="/purchases">
            {t('purchases.title')}
          </ButtonLink>
        </nav>
      ) : (
        children
      )}
      <div role="group" aria-label={t('invoices.list.show')} className="cluster">
        {SHOWN.map((value) => (
          <ToggleChip key={value} on={value === shown} onClick={() => useListView.setState({ shown: value })}>
            {t(value === 'all' ? 'invoices.list.all' : `invoices.status.${value}`)}
          </ToggleChip>
        ))}
      </div>
    </div>
  );

  return (
    <div className={styles.list}>
      <VirtualList
        label={t(kind === 'invoice' ? 'nav.invoices' : 'purchases.title')}
        header={header}
        items={rows}
        row={({ opensDay, ...row }) => (
          <>
            {opensDay && <h2 className={styles.day}>{formatDay(row.date)}</h2>}
            <Row kind={kind} {...row} />
          </>
        )}
        place={PLACES[kind]}
        topic={`${shown} ${supplierId} ${terms}`}
      >
        {!page && <Loading />}
        {page?.hasMore && <LoadMore shown={rows.length} onMore={page.loadMore} />}
        {page &&
          rows.length === 0 &&
          (query || shown !== 'all' ? (
            <EmptyState icon={SearchX} title={t('invoices.list.noMatch')} text={t('lists.noMatchHint')} />
          ) : (
            <EmptyState icon={ReceiptText} title={t('invoices.empty.title')} text={t('invoices.empty.text')} />
          ))}
      </VirtualList>
      {!wide && start && <div className={styles.footer}>{start}</div>}
    </div>
  );
}

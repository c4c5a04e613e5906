import { Store } from 'lucide-react';
import { useEffect, useMemo, useState, type KeyboardEvent } from 'react';
import { useTranslation } from 'react-i18next';
import { useCustomers } from '../../data/customers/use-customers';
import { arrangeCustomers, NO_FILTER, type CustomerFilter } from '../../ledger/customers/customer-order';
import { formatPhone } from '../../ledger/customers/phone';
import type { CustomerKind } from '../../ledger/kinds/customer';
import { searchPeople } from '../../ledger/search/search';
import { dotted } from '../../ledger/text';
import { BookRow } from '../../ui/lists/book-row';
import { Button } from '../../ui/controls/button';
import { BalanceFigure } from '../../ui/display/figure';
import { precomputeSounds } from '../../ui/precompute-sounds';
import { SearchBox } from '../../ui/controls/search-box';
import { Sheet } from '../../ui/overlays/sheet';
import { useToday } from '../../ui/use-today';
import styles from '../../ui/lists/picker.module.css';
import { VirtualList } from '../../ui/lists/virtual-list';
import own from './entry-form.module.css';
import { NobodyToChoose } from './nobody-to-choose';

interface Props {
  title: string;
  /** Lists only this kind, and one of them must be chosen. */
  only?: CustomerKind;
  /** Someone must be chosen, of either kind. */
  needsAccount?: boolean;
  /** Gets an empty id for the shop's own income and spending. */
  onPick: (customerId: string, kind?: CustomerKind) => void;
  onClose: () => void;
}

/** Down and Up go from the search through the rows, and back. */
function stepByArrows(event: KeyboardEvent<HTMLElement>) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.defaultPrevented) return;
  event.preventDefault();
  const stops = [...event.currentTarget.querySelectorAll<HTMLElement>('[type=search], li button')];
  stops[stops.indexOf(event.target as HTMLElement) + step]?.focus();
}

export function CustomerPicker({ title, only, needsAccount, onPick, onClose }: Props) {
  const { t } = useTranslation();
  const customers = useCustomers();
  const today = useToday();
  const [query, setQuery] = useState('');
  useEffect(() => precomputeSounds(customers ?? []), [customers]);
  const { listed, searched } = useMemo(() => {
    const offered = customers?.filter(({ kind }) => !only || kind === only) ?? [];
    const arrange = (show: CustomerFilter['show']) =>
      arrangeCustomers(offered, { ...NO_FILTER, show, sortBy: 'latestActivity' }, today);
    const listed = arrange('all');
    return { listed, searched: listed.concat(arrange('archived')) };
  }, [customers, only, today]);
  // A search also reaches the archived, whom an entry brings back.
  const found = useMemo(() => (query.trim() ? searchPeople(searched, query) : listed), [listed, searched, query]);

  return (
    <Sheet
      title={title}
      onClose={onClose}
      footer={
        !only &&
        !needsAccount && (
          <Button icon={Store} onClick={() => onPick('')}>
            {t('entries.noCustomer')}
          </Button>
        )
      }
    >
      <div className={own.passThrough} onKeyDown={stepByArrows}>
        <SearchBox
          data-autofocus
          placeholder={t('customers.searchHint')}
          value={query}
          onChange={setQuery}
          onEnter={() => query.trim() && found[0] && onPick(found[0].id, found[0].kind)}
        />
        <VirtualList
          className={styles.choices}
          label={t('nav.customers')}
          items={found}
          topic={query}
          row={(customer) => (
            <BookRow
              name={customer.name}
              figure={<BalanceFigure of={customer} size="row" />}
              onClick={() => onPick(customer.id, customer.kind)}
            >
              {dotted([
                customer.archived && t('customers.archivedMark'),
                customer.kind === 'supplier' && t('words.supplier'),
                formatPhone(customer.phone),
                customer.category,
              ])}
            </BookRow>
          )}
        >
          {customers && found.length === 0 && (
            <NobodyToChoose terms={query.trim()} kind={only ?? 'customer'} onAdded={onPick} />
          )}
        </VirtualList>
      </div>
    </Sheet>
  );
}

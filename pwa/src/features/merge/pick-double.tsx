import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCustomers, type CustomerView } from '../../data/customers/use-customers';
import { likelyDoubles } from '../../ledger/customers/doubles';
import { formatPhone } from '../../ledger/customers/phone';
import { searchPeople } from '../../ledger/search/search';
import { dotted } from '../../ledger/text';
import { BookRow } from '../../ui/lists/book-row';
import { BalanceFigure } from '../../ui/display/figure';
import { SearchBox } from '../../ui/controls/search-box';
import { Sheet } from '../../ui/overlays/sheet';
import picker from '../../ui/lists/picker.module.css';
import { VirtualList } from '../../ui/lists/virtual-list';
import styles from './merge.module.css';

type Props = { customer: CustomerView; onPick: (id: string) => void; onClose: () => void };

/** Everyone else of the same kind, archived ones too, with likely doubles first. */
export function PickDouble({ customer, onPick, onClose }: Props) {
  const { t } = useTranslation();
  const customers = useCustomers();
  const [query, setQuery] = useState('');
  const { others, doubles } = useMemo(() => {
    const alike = (customers ?? []).filter(({ id, kind }) => id !== customer.id && kind === customer.kind);
    const doubles = new Map(likelyDoubles(customer, alike).map((double) => [double.person, double]));
    return { others: [...new Set([...doubles.keys(), ...alike.reverse()])], doubles };
  }, [customer, customers]);
  const found = useMemo(() => searchPeople(others, query), [others, query]);

  function row(other: CustomerView) {
    const double = doubles.get(other);
    const likeness = double && (!double.samePhone ? 'name' : double.sameName ? 'both' : 'phone');
    return (
      <BookRow name={other.name} figure={<BalanceFigure of={other} size="row" />} onClick={() => onPick(other.id)}>
        {likeness && <span className={styles.likeness}>{t(`merge.same.${likeness}`)} </span>}
        <span>{dotted([formatPhone(other.phone), other.archived && t('logs.fields.archived')])}</span>
      </BookRow>
    );
  }

  return (
    <Sheet title={t('merge.pick')} onClose={onClose}>
      <SearchBox placeholder={t('customers.searchHint')} value={query} onChange={setQuery} />
      <VirtualList className={picker.choices} label={t('nav.customers')} items={found} topic={query} row={row}>
        {customers && found.length === 0 && <p className={picker.nobody}>{t('merge.nobody')}</p>}
      </VirtualList>
    </Sheet>
  );
}

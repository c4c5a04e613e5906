import { ChevronDown, ChevronUp } from 'lucide-react';
import { memo, useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useHasEveryAccount, useStandings, type CustomerView } from '../../data/customers/use-customers';
import type { Area } from '../../ledger/customers/areas';
import { isDue } from '../../ledger/customers/customer-order';
import type { CustomerKind } from '../../ledger/kinds/customer';
import { formatRupees, groupDigits } from '../../ledger/money/money';
import { look, ToggleChip } from '../../ui/controls/chip';
import { classNames } from '../../ui/class-names';
import styles from './customers.module.css';
import { useListFilter } from './list-view';

/** Any more would take a second line, which is a customer's row. */
const AREAS_IN_VIEW = 2;

interface Props {
  /** Whom the chips, as they stand, let through. */
  listed: CustomerView[];
  areas: Area[];
  area: Area | undefined;
}

/** All, Due and the areas. Due goes together with an area, as on a round. */
export const ListChips = memo(function ListChips({ listed, areas, area }: Props) {
  const { t } = useTranslation();
  const onlyDue = useListFilter((filter) => filter.onlyDue);
  const [isOpen, setOpen] = useState(false);
  const first = areas.slice(0, AREAS_IN_VIEW);
  const shown = isOpen ? areas : area && !first.includes(area) ? [area, ...first.slice(0, -1)] : first;
  const More = isOpen ? ChevronUp : ChevronDown;
  const set = useListFilter.setState;
  const whole = useHasEveryAccount();
  const due = useMemo(
    () => (whole && listed.every(({ balance }) => balance) ? listed.filter(isDue).length : 0),
    [whole, listed],
  );
  return (
    <div
      role="group"
      aria-label={t('customers.show.title')}
      className={classNames(styles.chips, !isOpen && styles.oneLine, areas.length > AREAS_IN_VIEW && styles.hasMore)}
    >
      <ToggleChip on={!onlyDue && !area} onClick={() => set({ onlyDue: false, area: '' })}>
        {t('lists.all')}
      </ToggleChip>
      <ToggleChip on={onlyDue} onClick={() => set({ onlyDue: !onlyDue })}>
        {`${t('customers.due')} ${due > 0 ? groupDigits(String(due)) : ''}`.trim()}
      </ToggleChip>
      {shown.map((one) => (
        <ToggleChip
          key={one.key}
          on={one === area}
          onClick={() => {
            set({ area: one === area ? '' : one.key });
            setOpen(false);
          }}
        >
          {one.name}
        </ToggleChip>
      ))}
      {areas.length > AREAS_IN_VIEW && (
        <button
          type="button"
          className={look()}
          aria-label={t('customers.moreAreas')}
          title={t('customers.moreAreas')}
          aria-expanded={isOpen}
          onClick={() => setOpen(!isOpen)}
        >
          <More size={20} />
        </button>
      )}
    </div>
  );
});

type SumsProps = { of: CustomerView[]; tab: CustomerKind; hidesArchived: boolean };

/** The sum that matters on this tab, how much of it has no row because it is archived, and the opposite sum. */
export const ListSums = memo(function ListSums({ of, tab, hidesArchived }: SumsProps) {
  const { t } = useTranslation();
  const sums = useStandings(of);
  const unlisted = useStandings(
    useMemo(() => (hidesArchived ? of.filter(({ archived }) => archived) : []), [of, hidesArchived]),
  );
  const archivedPaise = tab === 'customer' ? unlisted?.toCollect : unlisted?.toPay;
  const sum = (label: string, paise: number | undefined, tone: string) => (
    <span>
      {label}{' '}
      <b className={classNames('amount', Boolean(paise) && tone)}>
        {paise === undefined ? '…' : formatRupees(paise)}
      </b>{' '}
    </span>
  );
  return (
    <p className={styles.sums}>
      {tab === 'customer'
        ? sum(t('words.toCollect'), sums?.toCollect, 'given')
        : sum(t('words.toPay'), sums?.toPay, 'received')}
      {Boolean(archivedPaise) && sum(t('customers.ofThatArchived'), archivedPaise, 'muted')}
      {tab === 'customer' && Boolean(sums?.advance) && sum(t('customers.advances'), sums?.advance, 'received')}
    </p>
  );
});

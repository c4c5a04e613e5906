import { useTranslation } from 'react-i18next';
import { useCategories } from '../../data/entries/use-categories';
import { categoryName } from '../../i18n/category-name';
import { directionOf } from '../../i18n/money-words';
import { CATEGORIES, RETURNS, SALES } from '../../ledger/entries/categories';
import { DISCOUNT_CATEGORY, OPENING_CATEGORY, REFUND_CATEGORY } from '../../ledger/entries/meaning';
import { periodDates, PERIODS, WHOLE_LEDGER, type LedgerFilter } from '../../ledger/search/ledger-filter';
import { ENTRY_TYPES, MODES } from '../../ledger/kinds/entry';
import { Button } from '../../ui/controls/button';
import { ToggleChip } from '../../ui/controls/chip';
import { DateField } from '../../ui/controls/date-field';
import { Checkbox } from '../../ui/controls/field';
import { Segmented } from '../../ui/controls/segmented';
import { SelectField } from '../../ui/controls/select-field';
import { Sheet } from '../../ui/overlays/sheet';
import { useToday } from '../../ui/use-today';
import styles from './ledger.module.css';

/** A bill or a mode gives an entry these, so no form offers them. */
const NEVER_CHOSEN = [SALES, RETURNS, DISCOUNT_CATEGORY, REFUND_CATEGORY, OPENING_CATEGORY];

interface Props {
  filter: LedgerFilter;
  onChange: (fields: Partial<LedgerFilter>) => void;
  onClose: () => void;
}

export function LedgerFilters({ filter, onChange, onClose }: Props) {
  const { t } = useTranslation();
  const today = useToday();
  const all = { value: '' as const, label: t('lists.all') };
  const { expense, income } = useCategories() ?? CATEGORIES;
  const known = new Set([...expense, ...income, ...NEVER_CHOSEN, filter.category].filter(Boolean));
  const backwards = filter.to !== '' && filter.from > filter.to;

  return (
    <Sheet
      title={t('ledger.filter')}
      onClose={onClose}
      footer={
        <>
          <Button onClick={() => onChange(WHOLE_LEDGER)}>{t('lists.reset')}</Button>
          <Button variant="primary" onClick={onClose}>
            {t('words.done')}
          </Button>
        </>
      }
    >
      <Segmented
        label={t('entries.type')}
        value={filter.type}
        options={[
          all,
          ...ENTRY_TYPES.map((value) => ({ value, label: t(`words.${directionOf(value)}`), tone: directionOf(value) })),
        ]}
        onChange={(type) => onChange({ type })}
      />
      <div className="cluster">
        {PERIODS.map((period) => {
          const dates = periodDates(period, today);
          const chosen = dates.from === filter.from && dates.to === filter.to;
          return (
            <ToggleChip key={period} on={chosen} onClick={() => onChange(chosen ? { from: '', to: '' } : dates)}>
              {t(`ledger.periods.${period}`)}
            </ToggleChip>
          );
        })}
      </div>
      <div className={styles.fields}>
        <DateField label={t('ledger.from')} value={filter.from} onChange={(from) => onChange({ from })} />
        <DateField
          label={t('ledger.to')}
          error={backwards ? t('ledger.backwards') : undefined}
          value={filter.to}
          onChange={(to) => onChange({ to })}
        />
        <SelectField
          label={t('words.category')}
          value={filter.category}
          none={all.label}
          options={[...known].map((category) => [category, categoryName(category)])}
          onChange={(category) => onChange({ category })}
        />
        <SelectField
          label={t('words.mode')}
          value={filter.mode}
          none={all.label}
          options={MODES.map((mode) => [mode, t(`words.modes.${mode}`)])}
          onChange={(chosen) => onChange({ mode: MODES.find((mode) => mode === chosen) ?? '' })}
        />
      </div>
      <Checkbox
        label={t('entries.showDeleted')}
        checked={filter.withDeleted}
        onChange={(withDeleted) => onChange({ withDeleted })}
      />
    </Sheet>
  );
}

import { useMemo, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { useCustomers } from '../../data/customers/use-customers';
import { areaKey, areasOf } from '../../ledger/customers/areas';
import { textFinder } from '../../ledger/search/search';
import { ToggleChip } from '../../ui/controls/chip';
import { CustomerField } from './customer-fields';
import styles from './customers.module.css';

const MOST_OFFERED = 6;

/** The category, with the shop's own areas a tap away, so that one area is not spelt three ways. */
export function AreaField({ of: form }: Pick<ComponentProps<typeof CustomerField>, 'of'>) {
  const { t } = useTranslation();
  const customers = useCustomers();
  const areas = useMemo(() => areasOf(customers?.filter(({ archived }) => !archived) ?? []), [customers]);
  const { category } = form.typed;
  const typed = areaKey(category);
  const chosen = areas.find(({ key }) => key === typed);
  const soundsLike = textFinder(category);
  // Once one is chosen the others are offered again, in their places.
  const fitting = areas.filter(({ key, name }) => !typed || chosen || key.includes(typed) || soundsLike(name));
  const offered = fitting.slice(0, MOST_OFFERED);
  if (chosen && !offered.includes(chosen)) offered[MOST_OFFERED - 1] = chosen;

  return (
    <div className={styles.area}>
      <CustomerField
        of={form}
        field="category"
        label={t('customers.area')}
        placeholder={t('customers.areaHint')}
        autoCapitalize="words"
      />
      {offered.length > 0 && (
        <div role="group" aria-label={t('customers.areas')} className="cluster">
          {offered.map((area) => (
            <ToggleChip
              key={area.key}
              on={area === chosen}
              onClick={() => form.change({ category: area === chosen ? '' : area.name })}
            >
              {area.name}
            </ToggleChip>
          ))}
        </div>
      )}
    </div>
  );
}

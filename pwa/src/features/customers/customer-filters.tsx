import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { NO_FILTER, REMINDER_STATES, SORTS } from '../../ledger/customers/customer-order';
import { Button } from '../../ui/controls/button';
import { ChipGroup, ToggleChip } from '../../ui/controls/chip';
import { Sheet } from '../../ui/overlays/sheet';
import { UNFILTERED, useListFilter } from './list-view';

const SHOWS = ['open', 'archived'] as const;

interface ChoicesProps<Value> {
  legend: string;
  values: readonly Value[];
  chosen: Value[];
  name: (value: Value) => ReactNode;
  onPress: (value: Value) => void;
}

function Choices<Value extends string>({ legend, values, chosen, name, onPress }: ChoicesProps<Value>) {
  return (
    <ChipGroup legend={legend}>
      {values.map((value) => (
        <ToggleChip key={value} on={chosen.includes(value)} onClick={() => onPress(value)}>
          {name(value)}
        </ToggleChip>
      ))}
    </ChipGroup>
  );
}

export function CustomerFilters({ onClose }: { onClose: () => void }) {
  const { t } = useTranslation();
  const { sortBy, reminderDates, archived } = useListFilter();
  const set = useListFilter.setState;
  return (
    <Sheet
      title={t('customers.filter')}
      onClose={onClose}
      footer={
        <>
          <Button onClick={() => set({ ...UNFILTERED, sortBy: NO_FILTER.sortBy })}>{t('lists.reset')}</Button>
          <Button variant="primary" onClick={onClose}>
            {t('words.done')}
          </Button>
        </>
      }
    >
      <Choices
        legend={t('customers.sortBy')}
        values={SORTS}
        chosen={[sortBy]}
        name={(sort) => t(`customers.sorts.${sort}`)}
        onPress={(sortBy) => set({ sortBy })}
      />
      <Choices
        legend={t('customers.reminder.date')}
        values={REMINDER_STATES}
        chosen={reminderDates}
        name={(state) => t(`customers.reminderStates.${state}`)}
        onPress={(pressed) =>
          set({
            reminderDates: REMINDER_STATES.filter((state) => reminderDates.includes(state) !== (state === pressed)),
          })
        }
      />
      <Choices
        legend={t('customers.show.title')}
        values={SHOWS}
        chosen={[archived ? 'archived' : 'open']}
        name={(show) => t(`customers.show.${show}`)}
        onPress={(show) => set({ archived: show === 'archived' })}
      />
    </Sheet>
  );
}

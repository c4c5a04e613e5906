import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import limits from '../../../../sync/contract/limits.json';
import { useCustomers } from '../../data/customers/use-customers';
import { useReport } from '../../data/reports/use-reports';
import { categoryName } from '../../i18n/category-name';
import { directionOf } from '../../i18n/money-words';
import { CATEGORIES, DEFAULT_CATEGORY } from '../../ledger/entries/categories';
import type { Choices } from '../../ledger/reports/choices';
import { ENTRY_TYPES, MODES } from '../../ledger/kinds/entry';
import { Button } from '../../ui/controls/button';
import { TextField } from '../../ui/controls/field';
import { SelectField } from '../../ui/controls/select-field';
import { Sheet } from '../../ui/overlays/sheet';
import { useToday } from '../../ui/use-today';

const NO_FILTERS = { type: '', mode: '', category: '', customerId: '', text: '' } as const;

interface Props {
  choices: Choices;
  onChoose: (changed: Partial<Choices>) => void;
  onClose: () => void;
}

export function CustomFilters({ choices, onChoose, onClose }: Props) {
  const { t } = useTranslation();
  const [draft, setDraft] = useState(choices);
  const customers = useCustomers()?.toSorted((a, b) => a.name.localeCompare(b.name)) ?? [];
  const inUse = useUsedCategories(choices);
  const categories = new Set([
    ...CATEGORIES.expense,
    ...CATEGORIES.income,
    ...inUse,
    choices.category || DEFAULT_CATEGORY,
  ]);
  function apply(changed: Partial<Choices>) {
    onChoose(changed);
    onClose();
  }

  const choice = (name: keyof typeof NO_FILTERS) => ({
    none: t('reports.any'),
    value: draft[name],
    onChange: (value: string) => setDraft({ ...draft, [name]: value }),
  });
  const types = ENTRY_TYPES.map((type) => [type, t(`words.${directionOf(type)}`)] as const);
  const modes = MODES.map((mode) => [mode, t(`words.modes.${mode}`)] as const);
  const footer = (
    <>
      <Button onClick={() => apply(NO_FILTERS)}>{t('reports.clear')}</Button>
      <Button type="submit" variant="primary">
        {t('words.show')}
      </Button>
    </>
  );
  return (
    <Sheet title={t('ledger.filter')} onClose={onClose} unsaved={false} onSubmit={() => apply(draft)} footer={footer}>
      <SelectField {...choice('type')} label={t('entries.type')} options={types} />
      <SelectField {...choice('mode')} label={t('words.mode')} options={modes} />
      <SelectField
        {...choice('category')}
        label={t('words.category')}
        options={[...categories].map((name) => [name, categoryName(name)])}
      />
      <SelectField
        {...choice('customerId')}
        label={t('words.customer')}
        options={customers.map(({ id, name }) => [id, name])}
      />
      <TextField
        label={t('ledger.searchHint')}
        maxLength={limits.codePoints.name}
        value={draft.text}
        onChange={(text) => setDraft({ ...draft, text })}
      />
    </Sheet>
  );
}

/** The owner's own categories are listed nowhere, so they are taken from the period's entries. */
function useUsedCategories(choices: Choices): string[] {
  const today = useToday();
  const unfiltered = { ...choices, ...NO_FILTERS, by: 'category' } as const;
  return useReport({ name: 'custom', choices: unfiltered, today, categoryName })?.[0]?.rows.map(({ key }) => key) ?? [];
}

import { Plus, Tag } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useCategories } from '../../data/entries/use-categories';
import { useMay } from '../../data/held/use-may';
import { builtInCategoryNames, categoryName } from '../../i18n/category-name';
import { errorText } from '../../i18n/error-text';
import { DEFAULT_CATEGORY } from '../../ledger/entries/categories';
import { categoryFor, hasMeaning } from '../../ledger/entries/own-categories';
import { ENTRY, type EntryFields, type EntryType } from '../../ledger/kinds/entry';
import { cleanFields } from '../../ledger/kinds/field-rules';
import { foldText } from '../../ledger/text';
import { Button } from '../../ui/controls/button';
import { Chip, ToggleChip } from '../../ui/controls/chip';
import { FormError, TextField } from '../../ui/controls/field';
import { Sheet } from '../../ui/overlays/sheet';
import styles from './entry-form.module.css';

type Props = { type: EntryType; value: string; onChange: (category: string) => void };

/** Opens a sheet and not a select, so that the shop's categories are read only when somebody wants one. */
export function CategoryChip({ type, value, onChange }: Props) {
  const { t } = useTranslation();
  const [picking, setPicking] = useState(false);
  const name = categoryName(value);
  return (
    <>
      <Chip
        icon={Tag}
        chosen={value !== DEFAULT_CATEGORY}
        aria-haspopup="dialog"
        aria-label={`${t('words.category')}: ${name}`}
        onClick={() => setPicking(true)}
      >
        {name}
      </Chip>
      {picking && (
        <CategoryPicker
          type={type}
          value={value}
          onClose={() => setPicking(false)}
          onChange={(category) => {
            setPicking(false);
            onChange(category);
          }}
        />
      )}
    </>
  );
}

/** An import can bring hundreds. Typing finds the rest. */
const MOST_SHOWN = 40;

function CategoryPicker({ type, value, onChange, onClose }: Props & { onClose: () => void }) {
  const { t } = useTranslation();
  const may = useMay();
  const categories = useCategories();
  const [typed, setTyped] = useState('');
  const [error, setError] = useState<string>();
  // It opens whole, so that no chip moves under a thumb.
  if (!categories) return null;
  const matching = [...new Set([...categories[type], value])].filter((category) =>
    foldText(categoryName(category)).includes(foldText(typed)),
  );
  const own = [...categories[type], ...categories.income, ...categories.expense].map((name) => [name, name] as const);

  async function add() {
    if (foldText(typed) === '') return setError(t('entries.category.empty'));
    const category = categoryFor(typed, [...(await builtInCategoryNames()), ...own]);
    if (hasMeaning(category)) return setError(t('entries.category.hasMeaning', { name: categoryName(category) }));
    try {
      onChange(cleanFields<EntryFields>(ENTRY.fields, { category }).category!);
    } catch (refusal) {
      setError(errorText(refusal));
    }
  }

  const footer = (
    <div className={styles.newCategory}>
      <TextField
        hideLabel
        autoComplete="off"
        label={t('entries.category.new')}
        placeholder={t('entries.category.new')}
        value={typed}
        onChange={(text) => {
          setTyped(text);
          setError(undefined);
        }}
      />
      <Button type="submit" icon={Plus}>
        {t('entries.category.add')}
      </Button>
    </div>
  );

  return (
    <Sheet title={t('words.category')} onClose={onClose} onSubmit={add} unsaved={false} footer={may.manage && footer}>
      <div className="cluster">
        {matching.slice(0, MOST_SHOWN).map((category) => (
          <ToggleChip key={category} on={category === value} onClick={() => onChange(category)}>
            {categoryName(category)}
          </ToggleChip>
        ))}
      </div>
      <FormError>{error}</FormError>
      {matching.length === 0 && !error && <p className="muted small">{t('entries.category.hint')}</p>}
    </Sheet>
  );
}

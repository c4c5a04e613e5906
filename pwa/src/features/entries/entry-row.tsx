import { useTranslation } from 'react-i18next';
import type { EntryView } from '../../data/use-entries';
import { categoryName } from '../../i18n/category-name';
import { formatDay } from '../../i18n/dates';
import { directionOf } from '../../i18n/money-words';
import { DEFAULT_CATEGORY } from '../../ledger/categories';
import type { Entry } from '../../ledger/rows';
import { BookRow } from '../../ui/book-row';
import { Figure } from '../../ui/figure';

export function EntryRow({ entry, onOpen }: { entry: EntryView; onOpen: (entry: Entry) => void }) {
  const { t } = useTranslation();
  const direction = directionOf(entry.type);
  const details = [
    formatDay(entry.date),
    t(`words.modes.${entry.mode}`),
    entry.customerName && entry.category !== DEFAULT_CATEGORY && categoryName(entry.category),
    entry.waiting && t('entries.waiting'),
  ];
  const figure = entry.deleted ? (
    <Figure size="row" label={`${t(`words.${direction}`)} · ${t('entries.deleted')}`} paise={entry.amountPaise} />
  ) : (
    <Figure size="row" label={t(`words.${direction}`)} paise={entry.amountPaise} tone={direction} />
  );
  return (
    <BookRow name={entry.customerName || categoryName(entry.category)} figure={figure} onClick={() => onOpen(entry)}>
      <span>{details.filter(Boolean).join(' · ')}</span> {entry.note && <span className="truncate">{entry.note}</span>}
    </BookRow>
  );
}

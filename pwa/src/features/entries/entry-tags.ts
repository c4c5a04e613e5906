import { t } from 'i18next';
import { categoryName } from '../../i18n/category-name';
import { DEFAULT_CATEGORY } from '../../ledger/categories';
import { isDiscount } from '../../ledger/discount';
import { defaultMode } from '../../ledger/modes';
import type { CustomerKind, Entry } from '../../ledger/rows';

/** Only what is unusual about an entry, so that the usual ones stay quick to read. */
export function entryTags(entry: Entry, party: CustomerKind): string[] {
  return [
    entry.mode !== defaultMode(entry.type, party) && !isDiscount(entry) && t(`words.modes.${entry.mode}`),
    entry.category !== DEFAULT_CATEGORY && categoryName(entry.category),
    entry.history?.some((change) => change.op === 'edit' && !change.lost) && t('entries.edited'),
  ].filter((tag) => typeof tag === 'string');
}

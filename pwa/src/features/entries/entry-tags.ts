import { t } from 'i18next';
import type { EntryView } from '../../data/use-entries';
import { categoryName } from '../../i18n/category-name';
import { DEFAULT_CATEGORY } from '../../ledger/categories';
import { sideOf } from '../../ledger/figures';
import { DISCOUNT_CATEGORY, OPENING_CATEGORY, REFUND_CATEGORY, type Meaning } from '../../ledger/meaning';
import { defaultMode } from '../../ledger/modes';
import type { CustomerKind } from '../../ledger/rows';

const SAID_BY_MEANING: Partial<Record<Meaning, string>> = {
  discount: DISCOUNT_CATEGORY,
  supplierDiscount: DISCOUNT_CATEGORY,
  refund: REFUND_CATEGORY,
  openingToCollect: OPENING_CATEGORY,
  openingToPay: OPENING_CATEGORY,
};

/** "On credit" is true of goods that are owed for, and would only puzzle beside a discount or a return. */
export const saysMode = (meaning: Meaning) => sideOf(meaning) !== null || meaning === 'purchase';

/** The category, if it tells more than the entry's name does. */
export function categoryTag({ category, meaning }: EntryView): string | false {
  return category !== DEFAULT_CATEGORY && category !== SAID_BY_MEANING[meaning] && categoryName(category);
}

/** Only what is unusual about an entry, so that the usual ones stay quick to read. */
export function entryTags(entry: EntryView, party: CustomerKind): string[] {
  return [
    entry.mode !== defaultMode(entry.type, party) && saysMode(entry.meaning) && t(`words.modes.${entry.mode}`),
    categoryTag(entry),
    entry.history?.some((change) => change.op === 'edit' && !change.lost) && t('entries.edited'),
  ].filter((tag) => typeof tag === 'string');
}

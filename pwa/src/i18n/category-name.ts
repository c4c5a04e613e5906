import { t } from 'i18next';
import type { Language } from '../ledger/kinds/rows';
import { english } from './english';

/** Categories are stored in English. The built-in ones are translated, and the owner's own are shown as typed. */
export function categoryName(category: string, lng?: Language): string {
  if (!Object.hasOwn(english.categories, category)) return category;
  return t(`categories.${category as keyof typeof english.categories}`, { lng });
}

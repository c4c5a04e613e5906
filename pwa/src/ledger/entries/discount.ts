import type { EntryFields } from '../kinds/entry';

/** What the owner lets go of a debt. It is on credit, so nothing that counts money takes it for a receipt. */
export const DISCOUNT = { type: 'income', mode: 'credit', category: 'Discount' } as const;

export function isDiscount({ type, mode, category }: Partial<EntryFields>): boolean {
  return type === DISCOUNT.type && mode === DISCOUNT.mode && category === DISCOUNT.category;
}

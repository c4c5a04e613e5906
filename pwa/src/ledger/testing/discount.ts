/** What the owner lets go of a debt. It is on credit, so nothing that counts money takes it for a receipt. */
export const DISCOUNT = { type: 'income', mode: 'credit', category: 'Discount' } as const;

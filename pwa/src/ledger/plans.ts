import limits from '../../../sync/contract/limits.json';
import type { ProfileFields } from './kinds/profile';

export type Allowance = { customers: number; entriesPerCustomer: number };

/**
 * What a plan allows where plans are enforced, or null if nothing is limited. A shop that has chosen no plan is on the
 * free one.
 */
export function allowanceOf(plan: ProfileFields['plan']): Allowance | null {
  if (plan !== 'free' && plan !== '') return null;
  return { customers: limits.freeCustomers, entriesPerCustomer: limits.freeEntriesPerCustomer };
}

export function hasInvoices(plan: ProfileFields['plan']): boolean {
  return plan === 'standard' || plan === 'premium';
}

export function hasReports(plan: ProfileFields['plan']): boolean {
  return plan === 'premium';
}

/** Alerts come with the same plans as invoices. */
export const hasAlerts = hasInvoices;

type Shop = Pick<ProfileFields, 'plan'> & { plansEnforced?: boolean };

/** Whether a shop's plan shuts it out of something, as in `planLacks(shop, hasReports)`. Only an enforced one does. */
export function planLacks(shop: Shop | undefined, has: (plan: Shop['plan']) => boolean): boolean {
  return Boolean(shop?.plansEnforced && !has(shop.plan));
}

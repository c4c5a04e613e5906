// Whose account an entry is in. Merging two customers rewrites no entry, so every read looks the account up here.
import type { Party } from '../entries/meaning';
import type { Customer } from '../kinds/customer';

export type Account = { id: string; name: string; party: Party };

/** Follows merges to their end. Two offline devices can merge in a circle, and then its smallest id survives. */
export function survivorOf(customerId: string, customers: ReadonlyMap<string, Pick<Customer, 'mergedInto'>>): string {
  const passed: string[] = [];
  let id = customerId;
  while (!passed.includes(id)) {
    passed.push(id);
    const next = customers.get(id)?.mergedInto;
    if (!next || !customers.has(next)) return id;
    id = next;
  }
  return passed.slice(passed.indexOf(id)).sort()[0]!;
}

export class Accounts {
  /** The id of each merged customer's survivor. */
  readonly survivors = new Map<string, string>();
  readonly customers: ReadonlyMap<string, Customer>;

  constructor(customers: ReadonlyMap<string, Customer>) {
    this.customers = customers;
    for (const { id, mergedInto } of customers.values()) {
      const survivor = mergedInto ? survivorOf(id, customers) : id;
      if (survivor !== id) this.survivors.set(id, survivor);
    }
  }

  idOf(customerId: string): string {
    return this.survivors.get(customerId) ?? customerId;
  }

  of(customerId: string): Account {
    const id = this.idOf(customerId);
    const customer = this.customers.get(id);
    return { id, name: customer?.name ?? '', party: id === '' ? '' : (customer?.kind ?? 'customer') };
  }

  /** Every customer id whose entries are in the same account, the survivor's first. */
  membersOf(customerId: string): string[] {
    const id = this.idOf(customerId);
    return [id, ...[...this.survivors.keys()].filter((merged) => this.survivors.get(merged) === id)];
  }
}

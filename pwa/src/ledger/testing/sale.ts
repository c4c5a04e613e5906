import type { Sale } from '../invoices/sale';

/** One thing at a price, on credit and with no tax. */
export function saleOf(customerId: string, unitPricePaise: number, terms: Partial<Sale> = {}): Sale {
  const item = { name: 'Rice', hsn: '', unit: '', quantityMilli: 1000, unitPricePaise, rateBp: 0, discountBp: 0 };
  return {
    ...{ date: '2022-03-31', customerId, deliveryAddress: '', placeOfSupply: '', note: '' },
    buyer: { name: 'Asha Example', address: '', phone: '', gstin: '', state: '' },
    ...{ pricesIncludeTax: false, roundToRupee: false, discountPaise: 0, paidPaise: 0, paidMode: 'cash' },
    items: [item],
    ...terms,
  };
}

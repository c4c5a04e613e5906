// An invoice's arithmetic, which docs/formats.md spells out. The server does the same sums and refuses any that differ.
import limits from '../../../../sync/contract/limits.json';
import { BahiError } from '../bahi-error';
import { AMOUNT_NAMES, type Amounts, type InvoiceLine, type InvoiceTotals, type Item } from '../invoices/invoice';

export type Terms = { interState: boolean; pricesIncludeTax: boolean; discountPaise: number; roundToRupee: boolean };

/** `amount × part ÷ whole`, rounded half-up. The product can pass 2⁵³, so it is never a float. */
export function portion(amount: number, part: number, whole: number): number {
  return Number((2n * BigInt(amount) * BigInt(part) + BigInt(whole)) / (2n * BigInt(whole)));
}

export function sumOf<T>(list: readonly T[], amount: (item: T) => number): number {
  return list.reduce((sum, item) => sum + amount(item), 0);
}

/** Shares an amount out in proportion. The paise left over go to the largest remainders, the earlier first. */
export function shareOut(amount: number, weights: number[]): number[] {
  if (amount === 0) return weights.map(() => 0);
  const whole = BigInt(sumOf(weights, (weight) => weight));
  const shares = weights.map((weight) => {
    const product = BigInt(amount) * BigInt(weight);
    return { paise: Number(product / whole), remainder: Number(product % whole) };
  });
  const leftOver = amount - sumOf(shares, ({ paise }) => paise);
  for (const share of [...shares].sort((a, b) => b.remainder - a.remainder).slice(0, leftOver)) share.paise++;
  return shares.map(({ paise }) => paise);
}

export function addUp(lines: readonly Amounts[]): Amounts {
  return Object.fromEntries(AMOUNT_NAMES.map((name) => [name, sumOf(lines, (line) => line[name])])) as Amounts;
}

function taxOn(netPaise: number, rateBp: number, { interState, pricesIncludeTax }: Terms) {
  const whole = 10_000 + (pricesIncludeTax ? rateBp : 0);
  const igstPaise = interState ? portion(netPaise, rateBp, whole) : 0;
  const half = interState ? 0 : portion(netPaise, rateBp, 2 * whole);
  const tax = igstPaise + 2 * half;
  const taxablePaise = pricesIncludeTax ? netPaise - tax : netPaise;
  return { taxablePaise, cgstPaise: half, sgstPaise: half, igstPaise, totalPaise: taxablePaise + tax };
}

/** Prices items that have passed their own rules. It throws if the discount is too large, or the amounts are. */
export function priceItems(items: Item[], terms: Terms): { lines: InvoiceLine[]; totals: InvoiceTotals } {
  const discounted = items.map((item) => {
    const grossPaise = portion(item.quantityMilli, item.unitPricePaise, 1000);
    return { ...item, grossPaise, lineDiscountPaise: portion(grossPaise, item.discountBp, 10_000) };
  });
  if (sumOf(discounted, (line) => line.grossPaise) > limits.maxAmountPaise) {
    throw new BahiError('bad_total', { field: 'lines' });
  }
  const remaining = discounted.map((line) => line.grossPaise - line.lineDiscountPaise);
  if (terms.discountPaise > sumOf(remaining, (paise) => paise)) {
    throw new BahiError('bad_discount', { field: 'discountPaise' });
  }
  const shares = shareOut(terms.discountPaise, remaining);
  const lines = discounted.map((line, index) => {
    const billDiscountPaise = shares[index] ?? 0;
    const netPaise = line.grossPaise - line.lineDiscountPaise - billDiscountPaise;
    return { ...line, billDiscountPaise, ...taxOn(netPaise, line.rateBp, terms), againstLine: 0 };
  });
  const sums = addUp(lines);
  const payablePaise = terms.roundToRupee ? portion(sums.totalPaise, 1, 100) * 100 : sums.totalPaise;
  return { lines, totals: { ...sums, roundOffPaise: payablePaise - sums.totalPaise, payablePaise } };
}

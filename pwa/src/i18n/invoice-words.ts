// An invoice's labels, for the screen and the PDF. A PDF may be in another language, so each function takes a `t`.
import type { TFunction } from 'i18next';
import { isCreditNote, isInterState, type Amounts, type Invoice, type InvoiceLine } from '../ledger/invoices/invoice';
import { coverOf, headOf, type Settlement, type Share } from '../ledger/invoices/settlement';
import { formatRupees } from '../ledger/money/money';
import { formatHalfPercent, formatPercent, formatQuantity } from '../ledger/money/quantity';
import { PAID_MODES } from '../ledger/kinds/entry';
import { hasUtgst, isState } from '../ledger/gst/states';
import { sumOf } from '../ledger/gst/tax';

type Priced = Pick<Invoice, 'seller' | 'placeOfSupply' | 'lines' | 'totals'>;

export type TotalRow = { label: string; paise: number; strong?: boolean };
type TaxHead = { name: string; amount: 'cgstPaise' | 'sgstPaise' | 'igstPaise'; rate: (bp: number) => string };

/** `Punjab (03)` */
export function stateName(t: TFunction, code: string): string {
  return isState(code) ? `${t(`invoices.states.${code}` as 'invoices.states.03')} (${code})` : code;
}

/** None if nothing on it is taxed. */
export function taxHeads(invoice: Omit<Priced, 'totals'>): TaxHead[] {
  if (!invoice.lines.some(({ rateBp }) => rateBp > 0)) return [];
  if (isInterState(invoice)) return [{ name: 'IGST', amount: 'igstPaise', rate: formatPercent }];
  return [
    { name: 'CGST', amount: 'cgstPaise', rate: formatHalfPercent },
    { name: hasUtgst(invoice.placeOfSupply) ? 'UTGST' : 'SGST', amount: 'sgstPaise', rate: formatHalfPercent },
  ];
}

export function quantityText({ quantityMilli, unit }: InvoiceLine): string {
  return quantityMilli === 0 ? '' : `${formatQuantity(quantityMilli)} ${unit}`.trim();
}

/** `2 KGS × ₹45`, `Discount 5%`, `GST 18%`, `HSN 1006`: those that a line has. */
export function lineDetails(t: TFunction, line: InvoiceLine): string[] {
  return [
    line.quantityMilli > 0 && `${quantityText(line)} × ${formatRupees(line.unitPricePaise)}`,
    line.discountBp > 0 && `${t('invoices.paper.discount')} ${formatPercent(line.discountBp)}`,
    line.rateBp > 0 && `GST ${formatPercent(line.rateBp)}`,
    line.hsn && `HSN ${line.hsn}`,
  ].filter((detail): detail is string => Boolean(detail));
}

/** A line at its own price, before the bill's discount and any tax that is added on top. */
export function lineAmount(line: Amounts): number {
  return line.grossPaise - line.lineDiscountPaise;
}

/** From the sum of the lines' amounts down to the total. */
export function totalRows(t: TFunction, invoice: Priced): TotalRow[] {
  const { totals } = invoice;
  const heads = taxHeads(invoice);
  const subtotal = totals.grossPaise - totals.lineDiscountPaise;
  const rows: TotalRow[] = [];
  if (subtotal !== (heads.length > 0 ? totals.taxablePaise : totals.payablePaise) || totals.billDiscountPaise > 0) {
    rows.push({ label: t('invoices.paper.gross'), paise: subtotal });
  }
  if (totals.billDiscountPaise > 0)
    rows.push({ label: t('invoices.editor.discount'), paise: -totals.billDiscountPaise });
  if (heads.length > 0) rows.push({ label: t('invoices.paper.taxable'), paise: totals.taxablePaise });
  rows.push(...heads.map(({ name, amount }) => ({ label: name, paise: totals[amount] })));
  if (totals.roundOffPaise !== 0) rows.push({ label: t('invoices.paper.roundOff'), paise: totals.roundOffPaise });
  return [...rows, { label: t('invoices.paper.total'), paise: totals.payablePaise, strong: true }];
}

/** For a table that shows each line's discounts and taxable value itself. */
export function rowsFromTaxable(t: TFunction, invoice: Priced): TotalRow[] {
  const rows = totalRows(t, invoice);
  const first = rows.findIndex(({ label }) => label === t('invoices.paper.taxable'));
  return rows.slice(Math.max(0, first));
}

/** Payments by mode, then discounts and adjustments, then refunds by mode. */
export function coverRows(t: TFunction, shares: Share[], adjustedPaise = coverOf(shares).adjustedPaise): TotalRow[] {
  const byMode = (head: 'paid' | 'refunded') =>
    PAID_MODES.map((mode) => ({
      label: t(`invoices.paper.${head}`, { mode: t(`words.modes.${mode}`) }),
      paise: sumOf(shares, ({ entry, paise }) => (entry.mode === mode && headOf(entry) === `${head}Paise` ? paise : 0)),
    }));
  return [
    ...byMode('paid'),
    { label: t('invoices.paper.discount'), paise: coverOf(shares).discountPaise },
    { label: t('invoices.paper.adjusted'), paise: adjustedPaise },
    ...byMode('refunded'),
  ].filter(({ paise }) => paise !== 0);
}

/** `duePaise` is null where nothing can be due, or it is not yet known. */
export type Standing = { invoice: Invoice; settlement: Settlement; creditedPaise: number; duePaise: number | null };

/** The payments, credits and adjustments that lead from the total to what is due. */
export function paymentRows(t: TFunction, { invoice, settlement, creditedPaise, duePaise }: Standing): TotalRow[] {
  if (isCreditNote(invoice)) {
    const label = t('invoices.paper.refunded', { mode: t(`words.modes.${invoice.paidMode}`) });
    return invoice.paidPaise > 0 && !invoice.cancelled ? [{ label, paise: invoice.paidPaise }] : [];
  }
  const covered = coverRows(t, settlement.shares, settlement.adjustedPaise);
  const rows = [
    {
      label: t('invoices.status.cancelled'),
      paise: invoice.cancelled && covered.length > 0 ? invoice.totals.payablePaise : 0,
    },
    { label: t('invoices.paper.credited'), paise: creditedPaise },
    ...covered,
    { label: t(invoice.customerId ? 'invoices.paper.surplus' : 'invoices.paper.kept'), paise: settlement.surplusPaise },
  ].filter(({ paise }) => paise !== 0);
  const isPlain = duePaise === null || (duePaise === 0 && (rows.length < 2 || invoice.cancelled));
  return isPlain ? rows : [...rows, { label: t('invoices.paper.due'), paise: duePaise, strong: true }];
}

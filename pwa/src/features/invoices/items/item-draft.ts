// An item as it is being typed. Fields hold their text, so that a mistake stays on screen to be mended.
import { latinDigits } from '../../../ledger/digits';
import { plainHsn } from '../../../ledger/identifiers';
import type { ItemFields, ListedItem } from '../../../ledger/kinds/item';
import { groupedRupees } from '../../../ledger/money/money';
import { formatQuantity, parsePercent, parseQuantity } from '../../../ledger/money/quantity';
import { trim } from '../../../ledger/text';
import { paiseIn, percentText } from '../invoice-draft';

export const TYPED_FIELDS = [
  'name',
  'salePricePaise',
  'unit',
  'rateBp',
  'hsn',
  'barcode',
  'costPricePaise',
  'lowStockMilli',
  /** A new item's opening stock. */
  'quantityMilli',
] as const;

export type ItemDraft = Record<(typeof TYPED_FIELDS)[number], string> & {
  priceIncludesTax: boolean;
  /** The item that is being changed, as it was when the form opened. */
  opened?: ListedItem;
};

/** A new item is priced with tax or without as the last one was. */
export function blankItem(list: readonly ListedItem[]): ItemDraft {
  const last = list.reduce<ListedItem | undefined>((a, b) => (a && a.createdAt > b.createdAt ? a : b), undefined);
  return {
    ...{ name: '', salePricePaise: '', unit: '', rateBp: '', hsn: '', barcode: '', costPricePaise: '' },
    lowStockMilli: '',
    quantityMilli: '',
    priceIncludesTax: last?.priceIncludesTax ?? false,
  };
}

export function draftOfItem(opened: ListedItem): ItemDraft {
  const { name, unit, hsn, barcode, priceIncludesTax, salePricePaise, costPricePaise, rateBp, lowStockMilli } = opened;
  return {
    ...{ opened, name, unit, hsn, barcode, priceIncludesTax },
    salePricePaise: salePricePaise > 0 ? groupedRupees(salePricePaise) : '',
    costPricePaise: costPricePaise > 0 ? groupedRupees(costPricePaise) : '',
    rateBp: rateBp > 0 || hsn !== '' ? percentText(rateBp) : '',
    lowStockMilli: lowStockMilli > 0 ? formatQuantity(lowStockMilli) : '',
    quantityMilli: '',
  };
}

/** What cannot be read is NaN, which every rule refuses. */
export function fieldsIn(draft: ItemDraft): Omit<ItemFields, 'archived'> {
  const { name, unit, priceIncludesTax } = draft;
  return {
    ...{ name, unit, priceIncludesTax },
    salePricePaise: paiseIn(draft.salePricePaise),
    costPricePaise: paiseIn(draft.costPricePaise),
    rateBp: parsePercent(trim(draft.rateBp) || '0') ?? NaN,
    lowStockMilli: parseQuantity(trim(draft.lowStockMilli) || '0') ?? NaN,
    hsn: plainHsn(draft.hsn),
    // Packets print it in groups.
    barcode: latinDigits(draft.barcode).replace(/(?<=\d) +(?=\d)/g, ''),
  };
}

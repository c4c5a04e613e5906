// A month's bills as slips, one under another, to print and cut apart.
import { billRows, billTitle, type BillRow, type BillStyle } from '../i18n/month-bill-words';
import { loadTranslator } from '../i18n/languages';
import { t } from '../i18n/translate';
import type { MonthBill } from '../ledger/bills/month-bill';
import { languageOf } from '../ledger/customers/language';
import { formatPhone } from '../ledger/customers/phone';
import type { Customer } from '../ledger/kinds/customer';
import type { ProfileFields } from '../ledger/kinds/profile';
import { formatRupees } from '../ledger/money/money';
import { upiLink } from '../ledger/money/upi';
import { drawDayStrip, STRIP_HEIGHT } from './day-strip';
import { A4, INK, lineHeight, Pdf, type TextStyle } from './document';
import { MARGIN, WIDTH } from './statement-table';
import { oneLine } from './wrap';

type Bill = MonthBill & { customer: Customer };

type BillsOrder = Omit<BillStyle, 'language'> & { shop: ProfileFields; month: string; bills: Bill[] };

/** A part of a slip that is never split between pages. */
type Block = { height: number; draw: (y: number) => void };

const BOTTOM = A4[1] - MARGIN;
const BETWEEN_SLIPS = 14;
const AMOUNT_WIDTH = 100;
const QR_SIDE = 92;
const MOST_LINES = 4;
const SLIPS_BETWEEN_RESTS = 10;
const BODY: TextStyle = { size: 9.5 };
const SMALL: TextStyle = { size: 9, color: INK.muted };

const heightOf = (blocks: Block[]) => blocks.reduce((sum, { height }) => sum + height, 0);

function rowBlock(pdf: Pdf, { label, paise, deliveries = [] }: BillRow, style = BODY, width = WIDTH): Block {
  const lines = pdf.wrap(label, width - AMOUNT_WIDTH - 8, style).slice(0, MOST_LINES);
  const textHeight = lines.length * lineHeight(style) + 3;
  const hasStrip = deliveries.length > 1;
  return {
    height: textHeight + (hasStrip ? STRIP_HEIGHT : 0),
    draw(y) {
      const x = MARGIN + WIDTH - width;
      pdf.write(lines.join('\n'), x, y, width - AMOUNT_WIDTH - 8, style);
      const amount = formatRupees(Math.abs(paise));
      pdf.writeFitted(amount, MARGIN + WIDTH - AMOUNT_WIDTH, y, AMOUNT_WIDTH, { ...style, align: 'right' });
      if (hasStrip) drawDayStrip(pdf, deliveries, x, y + textHeight, width);
    },
  };
}

function headBlock(pdf: Pdf, shop: ProfileFields, customer: Customer, title: string): Block {
  const [half, right] = [WIDTH / 2 - 6, MARGIN + WIDTH / 2 + 6];
  return {
    height: 42,
    draw(y) {
      pdf.writeFitted(oneLine([customer.name]), MARGIN, y, half, { size: 13, bold: true });
      pdf.writeFitted(title, MARGIN, y + 19, half, { size: 10 });
      pdf.writeFitted(oneLine([shop.businessName]), right, y, half, {
        size: 13,
        bold: true,
        color: INK.brand,
        align: 'right',
      });
      if (shop.phone)
        pdf.writeFitted(oneLine([formatPhone(shop.phone)]), right, y + 19, half, { ...SMALL, align: 'right' });
      pdf.rule(MARGIN, y + 37, WIDTH, INK.brand, 1);
    },
  };
}

/** A few rows sit beside the QR code. Any before those run across the page. */
const ROWS_BESIDE_QR = 4;

function slipOf(pdf: Pdf, { shop, goods, showsNotes }: BillsOrder, bill: Bill): Block[] {
  const lng = languageOf(bill.customer, shop);
  const { items, charged, account, total, later } = billRows(bill, { goods, showsNotes, language: lng });
  const link =
    bill.toPayPaise > 0 && upiLink({ upiId: shop.upiId, name: shop.businessName, amountPaise: bill.toPayPaise });
  const width = link ? WIDTH - QR_SIDE - 12 : WIDTH;
  const sums = [...(charged ? [charged] : []), ...account];
  const last = [
    ...sums.slice(-ROWS_BESIDE_QR).map((row) => rowBlock(pdf, row, BODY, width)),
    rowBlock(pdf, total, { size: 13, bold: true, color: INK.brand }, width),
    ...(later ? [rowBlock(pdf, later, SMALL, width)] : []),
  ];
  const foot: Block = {
    height: 6 + Math.max(heightOf(last) + (link ? lineHeight(SMALL) : 0), link ? QR_SIDE : 0),
    draw(y) {
      pdf.rule(MARGIN, y + 1, WIDTH);
      if (link) pdf.qr(link, MARGIN - 4, y + 4, QR_SIDE);
      y += 6;
      for (const block of last) {
        block.draw(y);
        y += block.height;
      }
      if (link)
        pdf.writeFitted(t('bills.told.upi', { upiId: shop.upiId, lng }), MARGIN + WIDTH - width, y, width, SMALL);
    },
  };
  const rows = [...items, ...sums.slice(0, -ROWS_BESIDE_QR)].map((row) => rowBlock(pdf, row));
  return [headBlock(pdf, shop, bill.customer, billTitle(bill.month, lng)), ...rows, foot];
}

function drawCutLine(pdf: Pdf, y: number): void {
  for (let x = 12; x < A4[0] - 12; x += 8) pdf.rule(x, y, 4, INK.muted);
}

export async function billsPdf(order: BillsOrder): Promise<File> {
  const { shop, month, bills, goods, showsNotes } = order;
  const own = shop.language || 'en';
  const languages = [...new Set([own, ...bills.map(({ customer }) => languageOf(customer, shop))])];
  await Promise.all(languages.map(loadTranslator));
  const printed = [
    shop,
    goods,
    languages.map((language) => billTitle(month, language)),
    bills.map(({ customer, charges, payments }) => [
      customer.name,
      [...charges, ...payments].map((entry) => (showsNotes || entry.invoiceId) && entry.note),
    ]),
  ];
  const pdf = await Pdf.open(billTitle(month, own), own, printed);

  pdf.addPage();
  let y = MARGIN;
  function turnPage() {
    pdf.addPage();
    y = MARGIN;
  }
  for (const [place, bill] of bills.entries()) {
    const blocks = slipOf(pdf, order, bill);
    if (y > MARGIN && y + heightOf(blocks) > BOTTOM) turnPage();
    for (const block of blocks) {
      if (y + block.height > BOTTOM) {
        turnPage();
        blocks[0]!.draw(y);
        y += blocks[0]!.height;
      }
      block.draw(y);
      y += block.height;
    }
    drawCutLine(pdf, y + BETWEEN_SLIPS / 2);
    y += 1.5 * BETWEEN_SLIPS;
    // Many bills must not freeze the screen.
    if ((place + 1) % SLIPS_BETWEEN_RESTS === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  return pdf.toFile(`${billTitle(month, own)} ${shop.businessName}`);
}

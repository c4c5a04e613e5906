import type { TFunction } from 'i18next';
import { categoryName } from '../i18n/category-name';
import { balanceToCustomer, nameToCustomer, noteToCustomer, takenByText } from '../i18n/customer-words';
import { formatDate } from '../i18n/dates';
import { deliveriesText, unlistedText } from '../i18n/fold-words';
import { loadTranslator } from '../i18n/languages';
import { foldDeliveries, isFoldable } from '../ledger/bills/fold';
import { DEFAULT_CATEGORY } from '../ledger/entries/categories';
import { standingOf } from '../ledger/customers/customer-order';
import { DISCOUNT_CATEGORY, OPENING_CATEGORY, REFUND_CATEGORY } from '../ledger/entries/meaning';
import { formatRupees } from '../ledger/money/money';
import { formatPhone } from '../ledger/customers/phone';
import type { ProfileFields } from '../ledger/kinds/profile';
import type { Customer } from '../ledger/kinds/customer';
import type { Language } from '../ledger/kinds/rows';
import type { Statement } from '../ledger/customers/statement';
import { GALLERY_LIMIT_PAISE, upiLink } from '../ledger/money/upi';
import { writtenBy } from '../ledger/purchases/purchase';
import { drawDayStrip, STRIP_HEIGHT } from './day-strip';
import { INK, Pdf } from './document';
import { FOOTER_TOP, heightOf, MARGIN, StatementTable, WIDTH, type Inset } from './statement-table';
import { oneLine } from './wrap';

type StatementOrder = {
  shop: ProfileFields;
  customer: Customer;
  statement: Statement;
  language: Language;
  today: string;
  /** A note may be private, so it is printed only if the owner asks. */
  showsNotes: boolean;
};

type Job = StatementOrder & { pdf: Pdf; t: TFunction };

const SMALL = { size: 9, color: INK.muted };
const QR_SIDE = 120;
const ROWS_BETWEEN_RESTS = 200;

function periodOf({ statement: { from, to, lines }, today, language }: StatementOrder): string {
  const last = lines.at(-1)?.entry.date ?? '';
  const end = to || [today, last, from].sort().at(-1) || today;
  return `${formatDate(from || lines[0]?.entry.date || end, language)} – ${formatDate(end, language)}`;
}

function drawParties(job: Job): number {
  const { pdf, t, shop, customer } = job;
  const left = WIDTH - 190;
  const shopLine = oneLine([shop.address, formatPhone(shop.phone), shop.gstNumber && `GSTIN ${shop.gstNumber}`]);
  let y = pdf.write(shop.businessName, MARGIN, MARGIN, left, { size: 17, bold: true, color: INK.brand });
  if (shopLine) y = pdf.write(shopLine, MARGIN, y + 3, left, SMALL);
  const title = { size: 14, bold: true, align: 'right' } as const;
  const below = pdf.write(t('collect.statement.title'), MARGIN + left, MARGIN + 3, WIDTH - left, title);
  y = Math.max(y, pdf.write(periodOf(job), MARGIN + left, below, WIDTH - left, { ...SMALL, align: 'right' })) + 10;
  pdf.rule(MARGIN, y, WIDTH, INK.brand, 1.5);
  y = pdf.write(customer.name, MARGIN, y + 12, WIDTH, { size: 13, bold: true });
  const customerLine = oneLine([formatPhone(customer.phone), customer.address]);
  return customerLine ? pdf.write(customerLine, MARGIN, y, WIDTH, SMALL) : y;
}

const FIGURES_ACROSS = 4;
const FIGURE_HEIGHT = 42;

/** How the period gets from the balance before it to the one after. */
function drawSummary({ pdf, t, statement, language }: Job, y: number): number {
  const balance = (end: 'opening' | 'closing') => ({
    label: t(`collect.statement.${end}`),
    text: balanceToCustomer(statement[`${end}Paise`], language),
  });
  const figures = [
    ...(statement.openingPaise === 0 ? [] : [balance('opening')]),
    ...statement.totals.map(({ meaning, paise }) => ({
      label: nameToCustomer(meaning, language),
      text: formatRupees(paise),
    })),
    balance('closing'),
  ];
  const rows = Math.ceil(figures.length / FIGURES_ACROSS);
  const across = Math.ceil(figures.length / rows);
  const [width, height] = [WIDTH / across, rows * FIGURE_HEIGHT + 8];
  pdf.fill(MARGIN, y, WIDTH, height);
  figures.forEach(({ label, text }, place) => {
    const x = MARGIN + (place % across) * width + 10;
    const top = y + Math.floor(place / across) * FIGURE_HEIGHT;
    const color = place === figures.length - 1 ? INK.brand : INK.text;
    pdf.writeFitted(label, x, top + 8, width - 20, SMALL);
    pdf.writeFitted(text, x, top + 22, width - 20, { size: 13, bold: true, color });
  });
  return y + height;
}

function drawAgreement({ pdf, t, statement: { agreed }, language }: Job, y: number): number {
  if (!agreed) return y;
  const values = { date: formatDate(agreed.date, language), balance: balanceToCustomer(agreed.seenPaise, language) };
  y = pdf.write(t('remarks.printed.agreed', values), MARGIN, y + 8, WIDTH, { size: 9 });
  return agreed.stands ? y : pdf.write(t('remarks.printed.changed'), MARGIN, y, WIDTH, { size: 9, bold: true });
}

/** These say nothing that an entry's name does not. */
const UNTOLD_CATEGORIES = [DEFAULT_CATEGORY, DISCOUNT_CATEGORY, OPENING_CATEGORY, REFUND_CATEGORY];

function detailsOf({ t, language, showsNotes }: Job, { entry, meaning }: Statement['lines'][number]): string {
  const name = nameToCustomer(meaning, language);
  const tag = !UNTOLD_CATEGORIES.includes(entry.category) && categoryName(entry.category, language);
  // A bill's entries have its number for a note.
  const note = (showsNotes || Boolean(entry.chequeId ?? writtenBy(entry))) && noteToCustomer(entry, name);
  return oneLine([
    name,
    tag,
    note,
    takenByText(entry, language),
    entry.mode !== 'credit' && t(`words.modes.${entry.mode}`),
  ]);
}

/** Gives the `y` below the table, where `keepBelow` is still free. */
async function drawTable(job: Job, y: number, keepBelow: number): Promise<number> {
  const { pdf, t, statement, customer, language } = job;
  const balance = (paise: number) => balanceToCustomer(paise, language);
  const table = new StatementTable(pdf, y, {
    titles: {
      date: t('words.date'),
      details: [t('collect.statement.details')],
      amount: t('words.amount'),
      balance: t('collect.statement.balance'),
    },
    carriedForward: t('collect.statement.carriedForward'),
    broughtForward: t('collect.statement.broughtForward'),
    runningHead: oneLine([job.shop.businessName, customer.name, periodOf(job)]),
  });
  if (statement.openingPaise !== 0) {
    table.add({ details: [t('collect.statement.opening')], balance: balance(statement.openingPaise) });
  }
  const lineOf = new Map(statement.lines.map((line) => [line.entry, line]));
  const listed = foldDeliveries([...lineOf.keys()]);
  for (const [place, { entries, amountPaise, at, lessPaise, unlistedPaise }] of listed.entries()) {
    const last = entries.at(-1)!;
    const isFold = entries.length > 1;
    const details = isFoldable(last)
      ? deliveriesText(entries, statement.goods ?? {}, language)
      : detailsOf(job, lineOf.get(last)!);
    const row = {
      date: (isFold ? `${Number(entries[0]!.date.slice(8))}–` : '') + formatDate(last.date, language),
      details: [oneLine([details]), unlistedText(unlistedPaise, language)]
        .filter(Boolean)
        .flatMap((text) => table.wrap(text)),
      amount: formatRupees(amountPaise),
      balance: balance(lineOf.get(at)!.duePaise - lessPaise),
    };
    const days: Inset = { height: STRIP_HEIGHT, draw: (...box) => drawDayStrip(pdf, entries, ...box) };
    table.add(row, place === listed.length - 1 ? heightOf(1) + keepBelow : 0, isFold ? days : undefined);
    // A long statement must not freeze the screen.
    if ((place + 1) % ROWS_BETWEEN_RESTS === 0) await new Promise((resolve) => setTimeout(resolve));
  }
  table.close({ details: [t('collect.statement.closing')], balance: balance(statement.closingPaise) });
  return table.y;
}

function drawPayment({ pdf, t, shop, statement }: Job, link: string, y: number): void {
  const [x, width] = [MARGIN + QR_SIDE + 4, WIDTH - QR_SIDE - 4];
  pdf.qr(link, MARGIN - 4, y, QR_SIDE);
  y = pdf.write(t('collect.upi.pay', { amount: formatRupees(statement.closingPaise) }), x, y + 22, width, {
    size: 13,
    bold: true,
  });
  pdf.writeFitted(`${t('profile.fields.upiId')}: ${shop.upiId}`, x, y + 2, width, { size: 11 });
  const isLarge = statement.closingPaise > GALLERY_LIMIT_PAISE;
  pdf.write(t(isLarge ? 'collect.upi.galleryLimit' : 'collect.upi.scan'), x, y + 22, width, SMALL);
}

export async function statementPdf(order: StatementOrder): Promise<File> {
  const { shop, customer, statement, language, today } = order;
  const t = await loadTranslator(language);
  const printed = [
    shop,
    customer,
    statement.goods,
    statement.lines.map(({ entry }) => [entry.category, order.showsNotes && entry.note, takenByText(entry, language)]),
  ];
  const pdf = await Pdf.open(`${t('collect.statement.title')}: ${customer.name}`, language, printed);
  const job = { ...order, pdf, t };
  // An earlier period's balance may have been paid since.
  const isPayable = statement.isCurrent && standingOf(statement.closingPaise, customer.kind) === 'toCollect';
  const link =
    isPayable && upiLink({ upiId: shop.upiId, name: shop.businessName, amountPaise: statement.closingPaise });

  pdf.addPage();
  const tableTop = drawAgreement(job, drawSummary(job, drawParties(job) + 12)) + 14;
  const end = await drawTable(job, tableTop, link ? QR_SIDE + 10 : 0);
  if (link) drawPayment(job, link, end + 10);
  pdf.onEachPage((page, pages) => {
    const footing = t('collect.statement.footing', { date: formatDate(today, language) });
    pdf.writeFitted(footing, MARGIN, FOOTER_TOP, WIDTH - 90, { ...SMALL, size: 8 });
    const number = t('collect.statement.page', { page, pages });
    pdf.writeFitted(number, MARGIN + WIDTH - 80, FOOTER_TOP, 80, { ...SMALL, size: 8, align: 'right' });
  });
  return pdf.toFile(`${t('collect.statement.action')} ${today} ${customer.name}`);
}

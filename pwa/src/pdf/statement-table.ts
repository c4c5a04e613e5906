import { A4, INK, lineHeight, type Pdf, type TextStyle } from './document';

export const MARGIN = 40;
export const WIDTH = A4[0] - 2 * MARGIN;
export const FOOTER_TOP = A4[1] - 44;

/** A row of text. `details` is already wrapped. */
type Row = { date?: string; details: string[]; amount?: string; balance?: string };

/** Drawn across the table, at the foot of a row. */
export type Inset = { height: number; draw: (x: number, y: number, width: number) => void };

const PADDING = 4;
const GAP = 6;
const BODY: TextStyle = { size: 9.5 };
const STRONG: TextStyle = { ...BODY, bold: true };
const COLUMNS = [
  ['date', 78],
  ['details', WIDTH - 292],
  ['amount', 84],
  ['balance', 130],
] as const;

/** A note of more lines than this goes on in another row, so that every row fits a page. */
const MOST_LINES = 30;

/** How much smaller a balance may be set, to stay on one line. */
const SQUEEZE = 0.8;

export const heightOf = (lines: number) => Math.max(lines, 1) * lineHeight(BODY) + 2 * PADDING;

type Words = { titles: Row; carriedForward: string; broughtForward: string; runningHead: string };

/** A table that runs over pages. Each page repeats the titles, and carries the balance forward to the next. */
export class StatementTable {
  y: number;
  #pdf: Pdf;
  #words: Words;
  #balance = '';

  constructor(pdf: Pdf, y: number, words: Words) {
    this.#pdf = pdf;
    this.#words = words;
    this.y = y;
    this.#draw(words.titles, STRONG, true);
  }

  wrap(details: string): string[] {
    return this.#pdf.wrap(details, COLUMNS[1][1] - 2 * GAP, BODY);
  }

  /** `keepWith` is the height of what must follow it on the same page. */
  add(row: Row, keepWith = 0, inset?: Inset): void {
    const details = row.details.slice(0, MOST_LINES);
    const rest = row.details.slice(MOST_LINES);
    // The row that follows repeats the balance.
    const { length: tall } = this.#balanceLines(row.balance ?? this.#balance);
    const below = Math.max(heightOf(1), rest.length > 0 ? 0 : keepWith) + heightOf(tall) - heightOf(1);
    if (this.y + heightOf(Math.max(details.length, tall)) + (inset?.height ?? 0) + below > FOOTER_TOP - 8)
      this.#turnPage();
    this.#draw({ ...row, details }, BODY, false, inset);
    this.#balance = row.balance ?? this.#balance;
    if (rest.length > 0) this.add({ details: rest }, keepWith);
  }

  close(row: Row): void {
    this.#draw(row, STRONG, true);
  }

  /** "In your favour" is too long for one line in some languages. */
  #balanceLines(balance = ''): string[] {
    if (/^₹[\d,.]+$/.test(balance)) return [balance];
    const width = COLUMNS[3][1] - 2 * GAP;
    return this.#pdf.widthOf(balance, BODY) * SQUEEZE <= width
      ? [balance]
      : this.#pdf.wrapHeading(balance, width, BODY);
  }

  #turnPage(): void {
    const { titles, carriedForward, broughtForward, runningHead } = this.#words;
    const aside = { ...BODY, color: INK.muted };
    this.#draw({ details: [carriedForward], balance: this.#balance }, aside);
    this.#pdf.addPage();
    this.y = this.#pdf.write(runningHead, MARGIN, MARGIN, WIDTH, { bold: true, color: INK.brand }) + 6;
    this.#draw(titles, STRONG, true);
    this.#draw({ details: [broughtForward], balance: this.#balance }, aside);
  }

  #draw(row: Row, style: TextStyle, tinted = false, inset?: Inset): void {
    const cells = { ...row, balance: this.#balanceLines(row.balance) };
    const height = heightOf(Math.max(cells.details.length, cells.balance.length));
    if (tinted) this.#pdf.fill(MARGIN, this.y, WIDTH, height);
    let x = MARGIN;
    for (const [name, width] of COLUMNS) {
      const align = name === 'date' || name === 'details' ? 'left' : 'right';
      [cells[name] ?? []].flat().forEach((line, place) => {
        const top = this.y + PADDING + place * lineHeight(BODY);
        this.#pdf.writeFitted(line, x + GAP, top, width - 2 * GAP, { ...style, align });
      });
      x += width;
    }
    inset?.draw(MARGIN + GAP, this.y + height, WIDTH - 2 * GAP);
    this.y += height + (inset?.height ?? 0);
    this.#pdf.rule(MARGIN, this.y, WIDTH);
  }
}

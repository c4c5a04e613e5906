// This brings in pdfkit, so whatever imports it must itself be loaded with `import()`.
import PDFDocument from 'pdfkit';
import { qrShape } from '../ledger/money/qr';
import { scriptsIn } from '../ledger/scripts';
import { loadFonts, type Fonts } from './fonts';
import { scriptRuns, type Run } from './script-runs';
import { TextPictures } from './text-picture';
import { wrap } from './wrap';

/** Sizes and places are in points, from the top left of the page. */
type PageSize = [width: number, height: number];
export type TextStyle = { size?: number; bold?: boolean; color?: string; align?: 'left' | 'center' | 'right' };

export const A4: PageSize = [595.28, 841.89];
export const INK = { text: '#1b2030', muted: '#5d6475', brand: '#26408b', line: '#d5d0c4', tint: '#f3f1ea' };

const TEXT_SIZE = 10;
/** With room for the marks above and below Indian letters. */
export const lineHeight = ({ size = TEXT_SIZE }: TextStyle = {}) => size * 1.45;

/** Shaped glyphs are reordered and joined, so a reader can copy them only if it is told what they say. */
class CopyablePdf extends PDFDocument {
  actualText = '';

  // The span must sit right against the text: outside pdfkit's own transform, some readers misplace it.
  override addContent(content: string): this {
    if (content === 'BT' && this.actualText) this.markContent('Span', { actual: this.actualText });
    super.addContent(content);
    if (content === 'ET' && this.actualText) this.endMarkedContent();
    return this;
  }
}

/** A PDF that takes text in any script. It starts with no page, so text can be measured first. */
export class Pdf {
  readonly #kit: CopyablePdf;
  readonly #fonts: Fonts;
  #pictures?: TextPictures;

  private constructor(kit: CopyablePdf, fonts: Fonts) {
    this.#kit = kit;
    this.#fonts = fonts;
  }

  /** Fonts are loaded for the scripts in `title` and `content`, which is whatever it will be printed from. */
  static async open(title: string, language: string, content: object): Promise<Pdf> {
    const info = { Title: title, Creator: 'Bahi' };
    const options = { autoFirstPage: false, bufferPages: true, font: '', lang: language, info };
    const kit = new CopyablePdf({ ...options, pdfVersion: '1.5' });
    return new Pdf(kit, await loadFonts(scriptsIn([title, content])));
  }

  addPage(size: PageSize = A4): void {
    this.#kit.addPage({ size, margin: 0 });
  }

  /** Goes back over the finished pages, for what needs their count. `page` starts at 1. */
  onEachPage(draw: (page: number, pages: number) => void): void {
    const { count } = this.#kit.bufferedPageRange();
    for (let page = 1; page <= count; page++) {
      this.#kit.switchToPage(page - 1);
      draw(page, count);
    }
  }

  /** The width of one line. */
  widthOf(line: string, { size = TEXT_SIZE, bold }: TextStyle = {}): number {
    return scriptRuns(line, this.#fonts).reduce((sum, run) => sum + this.#measure(run, size, bold), 0);
  }

  /** Gives a run's width, and leaves its font chosen. */
  #measure({ family, text }: Run, size: number, bold?: boolean): number {
    const font = family && this.#fonts.get(family)?.[bold ? 1 : 0];
    if (!font) return (this.#pictures ??= new TextPictures()).widthOf(text, bold) * size;
    // pdfkit takes a fontkit font, though its types do not say so.
    return this.#kit.font(font as never, size).widthOfString(text);
  }

  wrap(text: string, width: number, style?: TextStyle): string[] {
    return wrap(text, (line) => this.widthOf(line, style) <= width);
  }

  /** A heading's lines, for `writeFitted`: a word that is too long for its column is set smaller, and never broken. */
  wrapHeading(text: string, width: number, style?: TextStyle): string[] {
    return wrap(text, (line) => this.widthOf(line, style) <= width, true);
  }

  heightOf(text: string, width: number, style?: TextStyle): number {
    return this.wrap(text, width, style).length * lineHeight(style);
  }

  /** Writes text wrapped to `width`, with its top at `y`, and gives the `y` below it. It never adds a page. */
  write(text: string, x: number, y: number, width: number, style?: TextStyle): number {
    for (const line of this.wrap(text, width, style)) {
      this.#writeLine(line, x, y, width, style);
      y += lineHeight(style);
    }
    return y;
  }

  /** Writes one line, smaller if it would not fit: an amount must never break in two. */
  writeFitted(line: string, x: number, y: number, width: number, style: TextStyle = {}): void {
    const size = (style.size ?? TEXT_SIZE) * Math.min(1, width / this.widthOf(line, style));
    this.#writeLine(line, x, y + (lineHeight(style) - lineHeight({ size })) / 2, width, { ...style, size });
  }

  #writeLine(line: string, x: number, y: number, width: number, style: TextStyle = {}): void {
    const { size = TEXT_SIZE, bold, color = INK.text, align = 'left' } = style;
    const kit = this.#kit.fillColor(color);
    if (align !== 'left') x += (width - this.widthOf(line, style)) / (align === 'center' ? 2 : 1);
    const baseline = y + size * 1.08;
    for (const run of scriptRuns(line, this.#fonts)) {
      const { family, text } = run;
      const advance = this.#measure(run, size, bold);
      const picture = !family && this.#pictures?.draw(text, color, bold);
      kit.actualText = /^[ -~₹]*$/.test(text) ? '' : text;
      if (!picture) kit.text(text, x, baseline, { lineBreak: false, baseline: 'alphabetic' });
      else
        kit.image(picture.url, x - picture.left * size, baseline - picture.top * size, { width: picture.width * size });
      x += advance;
    }
  }

  /** A horizontal line. */
  rule(x: number, y: number, width: number, color = INK.line, thickness = 0.5): void {
    this.fill(x, y - thickness / 2, width, thickness, color);
  }

  fill(x: number, y: number, width: number, height: number, color = INK.tint): void {
    this.#kit.rect(x, y, width, height).fill(color);
  }

  /** A JPEG, given as a data URL, as large as fits a square of `side`. */
  picture(url: string, x: number, y: number, side: number): void {
    this.#kit.image(url, x, y, { fit: [side, side], align: 'center', valign: 'center' });
  }

  /** A QR code in a square of `side`, its blank margin included. */
  qr(text: string, x: number, y: number, side: number): void {
    const { size, path } = qrShape(text);
    this.fill(x, y, side, side, '#fff');
    this.#kit
      .save()
      .translate(x, y)
      .scale(side / size)
      .path(path)
      .fill('#000')
      .restore();
  }

  /** Ends the document. `name` needs no extension, and may hold anything. */
  toFile(name: string): Promise<File> {
    const fileName = `${[...name.replace(/[\s\p{Cc}/\\:*?"<>|]+/gu, '-')].slice(0, 70).join('')}.pdf`;
    return new Promise((resolve, reject) => {
      const chunks: Uint8Array<ArrayBuffer>[] = [];
      this.#kit.on('data', (chunk: Uint8Array<ArrayBuffer>) => chunks.push(chunk));
      this.#kit.on('end', () => resolve(new File(chunks, fileName, { type: 'application/pdf' })));
      this.#kit.on('error', reject);
      this.#kit.end();
    });
  }
}

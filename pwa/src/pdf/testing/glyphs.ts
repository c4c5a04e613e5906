import { create, type Font, type Glyph } from 'fontkit';
import { inflateSync } from 'node:zlib';
import { memoised } from '../../ledger/maps';

/** A glyph's outline, and its place on the page in thousandths of an em, upwards and rightwards. */
type Placed = { outline: string; x: number; y: number };

export const outlineOf = memoised((glyph: Glyph) => glyph.path.toSVG());

/** The glyphs of each piece of text in a PDF that has one font, read from its bytes. */
export function writtenGlyphs(bytes: Uint8Array): Placed[][] {
  const file = Buffer.from(bytes).toString('latin1');
  const streams = [...file.matchAll(/FlateDecode\n>>\nstream\n(.*?)\nendstream/gs)].map(([, packed = '']) =>
    inflateSync(Buffer.from(packed, 'latin1')),
  );
  const fonts = streams.filter((stream) => stream.subarray(0, 200).includes('glyf'));
  if (fonts.length !== 1) throw new Error(`${fonts.length} fonts are embedded`);
  const font = create(fonts[0]!) as Font;
  const widths = /\/W \[0 \[(.*?)\]/s.exec(file)![1]!.split(' ').map(Number);
  const pages = streams.filter((stream) => stream.includes(' Tf\n')).join('\n');

  return [...pages.matchAll(/^BT\n(.*?)^ET$/gms)].map(([, text = '']) => {
    const scale = 1000 / Number(/ (\S+) Tf/.exec(text)![1]);
    const placed: Placed[] = [];
    let [x, y] = [0, 0];
    for (const [, left, top, ids, back] of text.matchAll(/(\S+) (\S+) Tm|<(\w+)> ([-\d.]+)/g)) {
      if (left) [x, y] = [Number(left) * scale, Number(top) * scale];
      for (const hex of ids?.match(/.{4}/g) ?? []) {
        const id = parseInt(hex, 16);
        placed.push({ outline: outlineOf(font.getGlyph(id)), x, y });
        x += widths[id]!;
      }
      x -= Number(back ?? 0);
    }
    return placed;
  });
}

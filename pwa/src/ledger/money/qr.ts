import { encode } from 'uqr';

/** A QR code as an SVG path on a square of `size` units, which includes the blank margin that scanners need. */
export function qrShape(text: string): { size: number; path: string } {
  const { size, data } = encode(text, { ecc: 'M', border: 4 });
  const strips = data.flatMap((row, y) =>
    [...row.map(Number).join('').matchAll(/1+/g)].map(
      ({ index, 0: { length } }) => `M${index} ${y}h${length}v1h-${length}z`,
    ),
  );
  return { size, path: strips.join('') };
}

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { upiLink } from '../ledger/money/upi';
import { Pdf } from './document';
import { scriptRuns } from './script-runs';
import { serveFonts } from './testing/fonts';
import { readPdf, scanQr } from './testing/reader';
import { wrap } from './wrap';

serveFonts();

async function print(draw) {
  const pdf = await Pdf.open('Trial', 'en');
  pdf.addPage();
  draw(pdf);
  return readPdf(new Uint8Array(await (await pdf.toFile('trial')).arrayBuffer()));
}

test('Hindi, Punjabi and ₹ are copied out as they were typed', async () => {
  const lines = ['किशन', 'क्षमा', 'ਪ੍ਰਿੰਸ ਸਿੰਘ', 'Ram/किशन', '₹12,34,567.50', 'ਧੰਨਵਾਦ। Rāmā (office)'];
  const { text } = await print((pdf) => pdf.write(lines.join('\n'), 40, 40, 400, { bold: true, size: 30 }));
  expect(text.split('\n')).toEqual(lines);
});

test('a danda stays with the script before it', () => {
  expect(scriptRuns('ਹੈ। ₹5 है।').map(({ script, text }) => `${script}:${text}`)).toEqual([
    'gurmukhi:ਹੈ।',
    'latin: ',
    'accented:₹',
    'latin:5 ',
    'devanagari:है।',
  ]);
});

test('lines break at spaces, and inside a long word only between syllables', () => {
  const fits = (line) => line.length <= 5;
  expect(wrap('ab cd ef\n\ng', fits)).toEqual(['ab cd', 'ef', '', 'g']);
  expect(wrap('किकिक्षमा', fits)).toEqual(['किकि', 'क्षमा']);
});

test('no jumble of letters and marks stops a PDF from being made', async () => {
  const letters = (first) => fc.integer({ min: first, max: first + 0x7f }).map((code) => String.fromCodePoint(code));
  const odd = fc.constantFrom('\u094d', '\u0a4d', '\u200d', '\u200c', '\t', '🙂', 'த');
  const words = [0x900, 0xa00].flatMap((first) =>
    fc.sample(fc.string({ unit: fc.oneof({ arbitrary: letters(first), weight: 6 }, odd) }), { seed: 1, numRuns: 400 }),
  );
  const { text } = await print((pdf) => pdf.write(`${words.join(' ')}\nend`, 20, 20, 550, { size: 5 }));
  expect(text).toMatch(/end$/);
});

test('a printed QR reads back as its UPI link', async () => {
  const link = upiLink({ upiId: 'shop@examplebank', name: 'A & B', amountPaise: 25050, note: 'Bill K/1' });
  const { draw } = await print((pdf) => pdf.qr(link, 40, 40, 110));
  expect(scanQr(await draw(0))).toMatch(
    /^upi:\/\/pay\?pa=shop@examplebank&pn=A%20%26%20B&am=250\.50&cu=INR&tr=[0-9A-Z]{16}&tn=Bill%20K%2F1$/,
  );
});

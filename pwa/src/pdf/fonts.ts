// WOFF, because pdfkit cannot embed WOFF2.
import devanagari from '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-400-normal.woff?url';
import devanagariBold from '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-devanagari-700-normal.woff?url';
import accented from '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-latin-ext-400-normal.woff?url';
import accentedBold from '@fontsource/noto-sans-devanagari/files/noto-sans-devanagari-latin-ext-700-normal.woff?url';
import gurmukhi from '@fontsource/noto-sans-gurmukhi/files/noto-sans-gurmukhi-gurmukhi-400-normal.woff?url';
import gurmukhiBold from '@fontsource/noto-sans-gurmukhi/files/noto-sans-gurmukhi-gurmukhi-700-normal.woff?url';
import latin from '@fontsource/noto-sans/files/noto-sans-latin-400-normal.woff?url';
import latinBold from '@fontsource/noto-sans/files/noto-sans-latin-700-normal.woff?url';
import type { Script } from './script-runs';

const FILES: Record<Script, [regular: string, bold: string]> = {
  latin: [latin, latinBold],
  accented: [accented, accentedBold],
  devanagari: [devanagari, devanagariBold],
  gurmukhi: [gurmukhi, gurmukhiBold],
};

export const fontName = (script: string, bold = false) => (bold ? `${script}-bold` : script);

const TIMEOUT_MS = 60_000;

async function load(url: string): Promise<Uint8Array> {
  // oxlint-disable-next-line no-restricted-globals -- the app's own files, not the server's data
  const reply = await fetch(url, { signal: AbortSignal.timeout(TIMEOUT_MS) });
  if (!reply.ok) throw new Error(`The font ${url} answered ${reply.status}`);
  return new Uint8Array(await reply.arrayBuffer());
}

/** Every font by name. The service worker holds the files, so this needs no network. */
export function loadFonts(): Promise<{ name: string; bytes: Uint8Array }[]> {
  return Promise.all(
    Object.entries(FILES).flatMap(([script, urls]) =>
      urls.map(async (url, weight) => ({ name: fontName(script, weight === 1), bytes: await load(url) })),
    ),
  );
}

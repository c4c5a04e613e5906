import { readFile } from 'node:fs/promises';
import { vi } from 'vitest';

/** Serves the real font files to `fetch`, as the service worker does in a browser. */
export function serveFonts(): void {
  vi.stubGlobal('fetch', async (url: string) => new Response(await readFile(url.slice(url.indexOf('node_modules')))));
}

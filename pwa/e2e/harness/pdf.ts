import type { Page } from '@playwright/test';
import { readFile } from 'node:fs/promises';
import { readPdf } from '../../src/pdf/testing/reader';
import { button, sheet } from './counter';

/** Presses the open sheet's button, and reads the file that the browser saves. */
export async function downloadPdf(page: Page) {
  const [download] = await Promise.all([page.waitForEvent('download'), button(sheet(page), 'Download PDF').click()]);
  return { name: download.suggestedFilename(), ...(await readPdf(await readFile(await download.path()))) };
}

import { expect, test } from 'vitest';
import { showLanguage } from '../i18n/languages';
import { dayBook } from '../ledger/reports/day-book';
import { reportPdf } from './report';
import { serveFonts } from './testing/fonts';
import { readPdf } from './testing/reader';

test('a long report keeps every row, repeats its titles on each page, and ends with the total', async () => {
  serveFonts();
  await showLanguage('hi');
  const entries = Array.from({ length: 60 }, (_, at) => ({
    id: String(at),
    customerName: at % 2 ? 'ਗੁਰਪ੍ਰੀਤ ਕੌਰ' : 'Asha Rani',
    type: at % 3 ? 'income' : 'expense',
    mode: at % 3 ? 'cash' : 'credit',
    meaning: at % 3 ? 'payment' : 'sale',
    amountPaise: 10_050,
    note: `n${at}x`,
  }));
  const { tables } = dayBook('2026-04-01', entries, [], 0);
  const paper = { shop: 'Gill Store', title: 'रोज़ का हिसाब', details: ['1 अप्रैल 2026'], notes: [], tables };
  const file = await reportPdf(paper, 'hi', 'day');
  const { pages, text } = await readPdf(new Uint8Array(await file.arrayBuffer()));

  expect(pages.length).toBeGreaterThan(1);
  for (const page of pages) expect(page).toContain('उधार दिया');
  expect(text.match(/n\d+x/g)).toEqual(entries.map(({ note }) => note));
  expect(pages.at(-1)).toMatch(/₹4,020\s+₹0\s+₹2,010/);
}, 60_000);

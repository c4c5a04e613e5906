// What an owner does. Each scene starts with a page load, so it finds nothing that another has left in memory.
import type { Locator, Page } from '@playwright/test';
import { button, sheet, tapKeys } from '../e2e/harness/counter';
import { formatRupees, parseTypedRupees } from '../src/ledger/money/money';
import type { Book } from './books';
import { throttle } from './browser';
import { slowest, timeInput, timeLoad, type Sight } from './screens-stopwatch';

export type Note = (figure: string, ms: number) => void;
export type Scene = (page: Page, book: Book, note: Note) => Promise<void>;

/** The second customer of every book, and so the first who has no more entries than most. */
const USUAL_CUSTOMER = 'Ramesh Namuna 2';
const RAMESH = /^(.?Ramesh.*\n?)+$/;
/** From a tap on a search box to the last key. */
const TYPING_MS = 1000;
const LONG_OUTBOX = 2000;
const SCROLLED_TO = 600;

const rupees = (selector: string): Sight => ({ selector, pattern: /₹\d/ });
const CUSTOMERS = rupees('ul[aria-label="Customers"] > li');
const BALANCE = rupees('[aria-label="Balance due"] .amount');
const ACCOUNT = { selector: '[aria-label="Transactions"] [role="listitem"]', pattern: /(Balance|Advance) ₹\d|Settled/ };
const LEDGER = rupees('ul[aria-label="Transactions"] > li');
const LEDGER_TOTALS = rupees('section[aria-label="Totals"]');
const DASHBOARD = [rupees('main .card .amount'), rupees('main section[aria-label^="Recent"] button')];
const CHART = rupees('main svg:has(text)');
const REPORT_LIST = { selector: 'main a[href^="/reports/"]', pattern: /\w/ };
const REPORT = rupees('main section li:is(:first-child, :last-child)');

const link = (page: Page, path: string) => page.locator(`main a[href="${path}"]`);

/** For getting to where the clock starts. */
async function atFullSpeed<T>(page: Page, work: () => Promise<T>): Promise<T> {
  await throttle(page, 1);
  const result = await work();
  await throttle(page);
  return result;
}

const arrive = (page: Page, path: string, ...sights: Sight[]) =>
  atFullSpeed(page, () => timeLoad(page, path, ...sights));

/** Playwright's own click runs much script in the page, which would be in the figure. */
async function fingerOn(target: Locator): Promise<() => Promise<void>> {
  const box = await atFullSpeed(target.page(), async () => {
    await target.click({ trial: true });
    return await target.boundingBox();
  });
  if (!box) throw new Error(`${String(target)} is not on the screen.`);
  return () => target.page().mouse.click(box.x + box.width / 2, box.y + box.height / 2);
}

async function tap(target: Locator, ...sights: Sight[]) {
  return await timeInput(target.page(), 'click', await fingerOn(target), ...sights);
}

async function search(page: Page, text: string, ...sights: Sight[]) {
  const touchBox = await fingerOn(page.getByRole('searchbox'));
  await touchBox();
  await page.keyboard.press('ControlOrMeta+A');
  await page.waitForTimeout(TYPING_MS);
  return await timeInput(page, 'beforeinput', () => page.keyboard.insertText(text), ...sights);
}

/** Gives ₹7 from a customer's page, and waits for the new balance in the heading, the account and the toast. */
async function save(page: Page): Promise<number> {
  const before = parseTypedRupees(await page.locator(BALANCE.selector).first().innerText());
  const after = new RegExp(`^.*${formatRupees((before ?? NaN) + 700)}(?![\\d,])`);
  await atFullSpeed(page, async () => {
    await button(page, 'Given').click();
    await tapKeys(page, '7');
  });
  const selectors = [BALANCE.selector, ACCOUNT.selector, '[aria-live] [role="status"]'];
  return slowest(
    await tap(button(sheet(page), 'Save'), ...selectors.map((selector) => ({ selector, pattern: after }))),
  );
}

/** Runs in the page. It stands in for days of typing with no network, by repeating the last save under new ids. */
async function lengthenOutbox(count: number): Promise<void> {
  const done = <T>(request: IDBRequest<T>) =>
    new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
  const name = (await indexedDB.databases()).find((database) => database.name?.startsWith('bahi-shop-'))?.name;
  const database = await done(indexedDB.open(name ?? ''));
  const transaction = database.transaction(['outbox', 'watched'], 'readwrite');
  const items = await done(transaction.objectStore('outbox').getAll());
  const { kind, mutation } = items.at(-1);
  for (let held = items.length; held < count; held++) {
    const id = crypto.randomUUID();
    const at = new Date(Date.parse(mutation.at) - held).toISOString();
    const copy = { ...mutation, id: crypto.randomUUID(), at, args: { ...mutation.args, id } };
    transaction.objectStore('outbox').add({ kind, rowId: id, mutation: copy });
    transaction.objectStore('watched').add({ id, entry: null });
  }
  await new Promise((resolve) => (transaction.oncomplete = resolve));
  database.close();
}

/** Runs in the page. It keeps an account scrolled to its top until so many entries show, and gives the longest frame. */
async function scrollUp(count: number): Promise<number> {
  const list = document.querySelector('[aria-label="Transactions"]')!;
  let [longest, last] = [0, performance.now()];
  while (list.querySelectorAll('[role="listitem"]').length < count && list.nextElementSibling) {
    list.parentElement!.scrollTo(0, -list.scrollHeight);
    await new Promise(requestAnimationFrame);
    [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
  }
  return longest;
}

const atTheCounter: Scene = async (page, { largestCustomer }, note) => {
  note('warm-start', slowest(await timeLoad(page, '/customers', CUSTOMERS)));
  note('largest-customer', slowest(await tap(link(page, `/customers/${largestCustomer.id}`), BALANCE, ACCOUNT)));
  note('save', await save(page));
  await atFullSpeed(page, () => button(page, 'Back').click());
  note('search', slowest(await search(page, 'ram', { ...CUSTOMERS, pattern: RAMESH })));
  note(
    'usual-customer',
    slowest(await tap(page.getByRole('link', { name: USUAL_CUSTOMER }).first(), BALANCE, ACCOUNT)),
  );
};

const inTheLedger: Scene = async (page, _, note) => {
  await arrive(page, '/dashboard', CHART);
  note('ledger', slowest(await tap(link(page, '/ledger'), LEDGER, LEDGER_TOTALS)));
  const found = await search(page, USUAL_CUSTOMER, { ...LEDGER, pattern: RAMESH }, LEDGER_TOTALS);
  note('ledger-search', found[0].ms);
  note('ledger-search-totals', slowest(found));
  const nothing = { selector: 'ul[aria-label="Transactions"] + div', pattern: /No entry matches/ };
  note('ledger-search-in-vain', slowest(await search(page, 'Xylophone', nothing)));
};

const report =
  (figure: string, name: string): Scene =>
  async (page, _, note) => {
    await arrive(page, '/reports', REPORT_LIST);
    note(figure, slowest(await tap(link(page, `/reports/${name}`), REPORT)));
  };

const yearReport: Scene = async (page, _, note) => {
  await arrive(page, '/reports', REPORT_LIST);
  const found = await tap(link(page, '/reports/credit'), REPORT, CHART);
  note('year-report', found[0].ms);
  note('year-report-with-chart', slowest(found));
};

const topCustomers: Scene = async (page, _, note) => {
  await arrive(page, '/reports/customers', { selector: 'main .page p.small', pattern: /\w/ });
  const choose = () => page.getByLabel('Period').selectOption('twelveMonths');
  note('year-customers', slowest(await timeInput(page, 'input', choose, REPORT)));
};

const collecting: Scene = async (page, _, note) => {
  note('dashboard', slowest((await timeLoad(page, '/dashboard', CHART, ...DASHBOARD)).slice(1)));
  const ages = { selector: 'main [role="group"] > a', pattern: /^(.*Owed .*\n?)+$/ };
  note('collect', slowest(await tap(link(page, '/collect'), ages)));
};

const statement: Scene = async (page, { largestCustomer }, note) => {
  await arrive(page, `/customers/${largestCustomer.id}`, ACCOUNT);
  note('statement', slowest(await tap(button(page, 'Statement'), rupees('dialog dd'))));
};

const scrolling: Scene = async (page, { largestCustomer }, note) => {
  await arrive(page, `/customers/${largestCustomer.id}`, ACCOUNT);
  note('scrolling-longest-frame', await page.evaluate(scrollUp, SCROLLED_TO));
};

const longOutbox: Scene = async (page, { largestCustomer }, note) => {
  const path = `/customers/${largestCustomer.id}`;
  await arrive(page, path, ACCOUNT);
  await save(page);
  await atFullSpeed(page, () => page.evaluate(lengthenOutbox, LONG_OUTBOX));
  await arrive(page, path, ACCOUNT, { selector: 'a[href="/attention"]', pattern: /2,?0\d\d/ });
  note('save-long-outbox', await save(page));
};

/** Those with targets. The first follows the browser's start. */
export const MAIN_SCENES = { atTheCounter, inTheLedger, yearReport };

/** The last leaves the book unfit for the others. */
export const OTHER_SCENES = {
  topCustomers,
  dues: report('dues', 'dues'),
  dayBook: report('day-book', 'day'),
  collecting,
  statement,
  scrolling,
  longOutbox,
};

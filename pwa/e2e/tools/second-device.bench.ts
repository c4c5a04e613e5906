import { expect } from '@playwright/test';
import { DESKTOP } from '../harness/chromium';
import { button, entries, tapKeys } from '../harness/counter';
import { test } from '../harness/test';

const ROUNDS = 20;

/** Runs in the page, so that Playwright's own polling is not in the figure. Both pages read one machine's clock. */
function whenShown(text: string) {
  const shown = new Promise<number>((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector('main')?.textContent?.includes(text)) return;
      observer.disconnect();
      resolve(Date.now());
    });
    observer.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  return { shown };
}

function tap(save: HTMLElement) {
  const at = Date.now();
  save.click();
  return at;
}

test('from Save to the entry showing, on this device and on a second', async ({ shop, open }) => {
  const asha = await shop.addCustomer('Asha Rani');
  const phone = await open(`/customers/${asha.id}`);
  const desk = await open(`/customers/${asha.id}`, DESKTOP);
  const delays = [
    { where: 'this device', page: phone.page, ms: [] as number[] },
    { where: 'second device', page: desk.page, ms: [] as number[] },
  ];

  for (let round = 1; round <= ROUNDS; round++) {
    await button(phone.page, 'Given').click();
    await tapKeys(phone.page, '1');
    const watches = await Promise.all(delays.map(({ page }) => page.evaluateHandle(whenShown, `Balance ₹${round}`)));
    const savedAt = await button(phone.page, 'Save').evaluate(tap);
    for (const [at, watch] of watches.entries())
      delays[at].ms.push((await watch.evaluate(({ shown }) => shown)) - savedAt);
  }

  await expect(entries(desk.page)).toHaveCount(ROUNDS);
  for (const { where, ms } of delays) {
    ms.sort((a, b) => a - b);
    console.log(`${where}: median ${ms[ROUNDS / 2]} ms, slowest ${ms.at(-1)} ms, of ${ROUNDS}`);
  }
});

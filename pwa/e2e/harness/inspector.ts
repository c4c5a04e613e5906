declare global {
  interface Window {
    inspector: {
      brokenAmounts(): string[];
      switchLanguage(language: string): Promise<void>;
      faultsIn(languages: string[]): Promise<string[]>;
    };
  }
}

/** Runs in the page, so it can use nothing outside itself. One call there checks a screen in every language. */
export function addInspector() {
  const root = document.documentElement;

  /** Names and formats, which stay in Latin letters. So does an item of the browser's own menu. */
  const NAMES =
    /\S+@\S+|http:\S+\/s\/\S+|UDYAM-\S+|(?<!{){[a-z]+}|\w+\/\d\d-\d\d\/\w*|\b\d\d[A-Z]{5}\w{8}\b|\b(English|Hinglish|WhatsApp|UPI|QR|SMS|PIN|[CSI]?GST|UTGST|GSTIN|GSTR|IFSC|HSN|GILL|PDF|CSV|Excel|Khatabook|OkCredit|Vyapar|myBillBook|Marg|Zoho|Tally|Add to Home screen|zip|JPEG|PNG|WebP|[kMG]B)\b/g;
  const KEYS_AND_GAPS = /\b[a-z]+\.[a-z][a-zA-Z.]+|{{.*?}}/g;

  const frame = () => new Promise(requestAnimationFrame);

  /** Lists and charts measure themselves in one frame, and are drawn in the next. */
  async function drawn() {
    while (document.querySelector('[role=status][class*=loading]')) await frame();
    await frame();
    await frame();
  }

  async function switchLanguage(language: string) {
    if (root.lang === language) return;
    localStorage.setItem('language', language);
    dispatchEvent(new StorageEvent('storage'));
    for (let frames = 0; root.lang !== language; frames++) {
      if (frames > 3000) throw new Error(`The page did not change to ${language}.`);
      await frame();
    }
  }

  /** Whatever scrolls sideways, and any text or control that sticks out of the screen. */
  function sideways() {
    const scrolls = (element: Element) =>
      element.scrollWidth > element.clientWidth &&
      (element === root || /auto|scroll/.test(getComputedStyle(element).overflowX));
    function sticksOut(element: Element) {
      const { left, right } = element.getBoundingClientRect();
      return left < -1 || right > screen.width + 1;
    }
    return [...document.querySelectorAll('html, body *:not(svg, svg *)')]
      .filter((element) => scrolls(element) || (element.childElementCount === 0 && sticksOut(element)))
      .filter((element) => element.checkVisibility() && !element.closest('.visually-hidden'))
      .map((element) => `sideways: ${element.outerHTML.slice(0, 160)}`);
  }

  function brokenAmounts() {
    const faults = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text; (text = texts.nextNode());) {
      for (const { 0: amount, index } of text.textContent?.matchAll(/₹[\d,.]*\d/g) ?? []) {
        if (text.parentElement?.closest('.visually-hidden')) continue;
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + amount.length);
        const [first, ...rest] = range.getClientRects();
        if (first && rest.some(({ top }) => top > first.top + first.height / 2))
          faults.push(`broken amount: ${text.parentElement?.outerHTML.slice(0, 160)}`);
      }
    }
    return faults;
  }

  function untranslated() {
    const attributes = ['aria-label', 'placeholder', 'title', 'alt'].flatMap((name) =>
      [...document.querySelectorAll(`[${name}]`)].map((element) => element.getAttribute(name)),
    );
    const text = [document.title, document.body.innerText, ...attributes].join('\n').replace(NAMES, '');
    const isLatin = new Intl.Locale(root.lang).maximize().script === 'Latn';
    return (text.match(isLatin ? KEYS_AND_GAPS : /[A-Za-z]{2}.*/g) ?? []).map((words) => `untranslated: ${words}`);
  }

  async function faultsAt(fontSize: string) {
    root.style.fontSize = fontSize;
    await drawn();
    return fontSize
      ? sideways().map((fault) => `${fontSize}, ${fault}`)
      : [sideways(), brokenAmounts(), untranslated()].flat();
  }

  async function faultsIn(languages: string[]) {
    const faults = [];
    const sizes = ['', '200%'];
    // These checks need the layout alone, and what is transparent is not painted.
    const unpainted = new CSSStyleSheet();
    unpainted.replaceSync('body, dialog, ::backdrop { opacity: 0 !important }');
    document.adoptedStyleSheets = [unpainted];
    for (const language of languages) {
      await switchLanguage(language);
      for (const size of sizes) faults.push(...(await faultsAt(size)).map((fault) => `${fault} (${language})`));
      // The next language starts at the size that this one ended at, which saves a layout.
      sizes.reverse();
    }
    root.style.fontSize = '';
    document.adoptedStyleSheets = [];
    await drawn();
    return faults;
  }

  window.inspector = { brokenAmounts, switchLanguage, faultsIn };
}

// Which tab this is, and which others are open. A reloaded page counts as a new tab.
import { newId } from '../store/ids';

const THIS_TAB = newId();
const LOCK = 'bahi-tab-';
const ROLL_CALL_MS = 150;

/** The key under which this tab keeps its draft of a form. */
export const draftKey = (form: string) => `${form} ${THIS_TAB}`;

let announced: { beforeReload: string | null } | undefined;

/** Lets other tabs see that this one is open, and returns the id that it had before its last reload. */
export function announceTab(): string | null {
  if (!announced) {
    announced = { beforeReload: sessionStorage.getItem('tab') };
    // The browser holds the lock until the page ends, even while it is frozen in the background.
    if (navigator.locks) void navigator.locks.request(LOCK + THIS_TAB, () => new Promise(() => {}));
    else {
      const channel = new BroadcastChannel(LOCK);
      channel.onmessage = ({ data }) => data === '?' && channel.postMessage(THIS_TAB);
    }
    sessionStorage.setItem('tab', THIS_TAB);
  }
  return announced.beforeReload;
}

export async function openTabs(): Promise<string[]> {
  if (navigator.locks) {
    const { held = [] } = await navigator.locks.query();
    return held.map(({ name = '' }) => name.replace(LOCK, ''));
  }
  // Plain http has no locks, so the tabs are asked.
  const channel = new BroadcastChannel(LOCK);
  const answers: string[] = [];
  channel.onmessage = ({ data }) => answers.push(String(data));
  channel.postMessage('?');
  await new Promise((resolve) => setTimeout(resolve, ROLL_CALL_MS));
  channel.close();
  return answers;
}

import { create } from 'zustand';
import { LANGUAGES, type Language } from '../../ledger/kinds/rows';
import { copyIdOf, userFrom, type User } from '../store/user';

export { copyIdOf, type User };

/** Who is signed in, and the language that they read. After a 401 the token is gone but the user stays, as does the book. */
export type Session = { token: string | null; user: User | null; language: Language };

const KEYS = ['token', 'user', 'language'];
const TOKEN_END = 12;

/**
 * Tabs write each key by itself, so a reader can meet one member's token beside another's book. The user is therefore
 * stored with the end of their token. Release 0.1.0 stored none.
 */
function readStoredUser(): { user: User | null; tokenEnd: string } {
  try {
    const { tokenEnd = '', ...user } = JSON.parse(localStorage.getItem('user') ?? '{}') as User & { tokenEnd?: string };
    return { user: typeof user.shopId === 'string' ? userFrom(user) : null, tokenEnd };
  } catch {
    return { user: null, tokenEnd: '' };
  }
}

const knownLanguage = (code: string | null | undefined) => LANGUAGES.find((known) => known === code);

/** False while the screen only follows the browser: nobody has chosen a language, signed in or logged out here. */
export const isLanguageStored = () => localStorage.getItem('language') !== null;

/** A tag counts with its script before it counts without: hi-Latn-IN is hi-Latn, and hi-IN is hi. */
const languageOfTag = (tag: string) => knownLanguage(tag.split('-', 2).join('-')) ?? knownLanguage(tag.split('-')[0]);

const browserLanguage = () => globalThis.navigator?.languages?.map(languageOfTag).find(Boolean);

/** `isTorn`: the token is not the user's, as in the middle of another tab's write. */
function readStored(): { session: Session; isTorn: boolean } {
  const { user, tokenEnd } = readStoredUser();
  const language = knownLanguage(localStorage.getItem('language')) ?? (user ? 'en' : (browserLanguage() ?? 'en'));
  // A token is of no use without the user, who says which book to open.
  const token = user && localStorage.getItem('token');
  const isTorn = token !== null && !token.endsWith(tokenEnd);
  return { session: { token: isTorn ? null : token, user, language }, isTorn };
}

const storedText = () => JSON.stringify(KEYS.map((key) => localStorage.getItem(key)));

let lastStored = storedText();

export const useSession = create<Session>(() => readStored().session);

/** The shop that was open when its sign-in ended and another was opened in its place, for a notice. */
export const useClosedShop = create<string | null>(() => null);

/** Takes in what another tab has stored. It returns false if that tab has not finished. */
function catchUp(): boolean {
  const text = storedText();
  if (text === lastStored) return true;
  const { session, isTorn } = readStored();
  if (isTorn) return false;
  lastStored = text;
  const { user } = useSession.getState();
  useSession.setState({ ...session, user: isSameUser(user, session.user) ? user : session.user });
  return true;
}

/** Changes the session in this tab, in the others, and for the next start. */
export function updateSession(changes: Partial<Session>): void {
  catchUp();
  const { token, user, language } = { ...useSession.getState(), ...changes };
  if ('language' in changes) store('language', language);
  if ('token' in changes || 'user' in changes) {
    if (!token) store('token', null);
    store('user', user && JSON.stringify({ ...user, tokenEnd: token?.slice(-TOKEN_END) ?? 'none' }));
    store('token', token);
  }
  lastStored = storedText();
  useSession.setState(changes);
}

/** The session, if it is still for this copy, here and in every other tab. A late reply must change no other. */
export function sessionFor(copyId: string | undefined): Session | undefined {
  if (!catchUp()) return undefined;
  const session = useSession.getState();
  return copyId !== undefined && copyIdOf(session.user) === copyId ? session : undefined;
}

function store(key: keyof Session, value: string | null): void {
  try {
    if (value === null) localStorage.removeItem(key);
    else localStorage.setItem(key, value);
  } catch {
    // With storage full, the session still lasts as long as this tab.
  }
}

/** The user, while there is a token. */
export function signedInUser({ token, user }: Session = useSession.getState()): User | undefined {
  return (token && user) || undefined;
}

export function openCopyId(session: Session = useSession.getState()): string | undefined {
  return copyIdOf(signedInUser(session));
}

/** For a screen's state that outlives its page, and must not pass to another shop or person. A 401 is no change. */
export function onBookChange(reset: () => void): void {
  useSession.subscribe((now, before) => copyIdOf(now.user) !== copyIdOf(before.user) && reset());
}

export function isSameUser(a: User | null, b: User | null): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

window.addEventListener('storage', catchUp);

import { create } from 'zustand';
import { LANGUAGES, type Language } from '../../ledger/kinds/rows';
import type { User } from '../store/tables';

export type { User };

/** Who is signed in. After a 401 the token is gone but the user stays, as does the book. */
export type Session = { token: string | null; user: User | null; language: Language };

function readUser(): User | null {
  try {
    const user = JSON.parse(localStorage.getItem('user') ?? 'null') as User | null;
    return typeof user?.shopId === 'string' ? user : null;
  } catch {
    return null;
  }
}

function readSession(): Session {
  const user = readUser();
  const language = LANGUAGES.find((code) => code === localStorage.getItem('language')) ?? 'en';
  // A token is of no use without the user, who says which book to open.
  return { token: user && localStorage.getItem('token'), user, language };
}

export const useSession = create<Session>(readSession);

/** Changes the session in this tab, in the others, and for the next start. */
export function updateSession(changes: Partial<Session>): void {
  const { token, user, language } = changes;
  // Other tabs hear of each key by itself, and must never pair one owner's token with another's book.
  const isOtherOwner = user !== undefined && user?.shopId !== readUser()?.shopId;
  if (isOtherOwner) store('token', null);
  if (language !== undefined) store('language', language);
  if (user !== undefined) store('user', user && JSON.stringify(user));
  if (token !== undefined) store('token', token);
  useSession.setState(changes);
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

export function isSameUser(a: User | null, b: User | null): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

window.addEventListener('storage', ({ key }) => {
  if (key !== null && !['token', 'user', 'language'].includes(key)) return;
  const stored = readSession();
  const { user } = useSession.getState();
  useSession.setState({ ...stored, user: isSameUser(user, stored.user) ? user : stored.user });
});

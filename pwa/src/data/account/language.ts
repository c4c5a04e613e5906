// A person's language belongs to their login and to no book, so a change waits here until the server has it.
import { LANGUAGES, type Language } from '../../ledger/kinds/rows';
import { call, type Credentials } from '../http/http';
import { limiter } from '../limiter';
import { signedInUser, updateSession } from './session';

const keyOf = (userId: string) => `language:${userId}`;

/** With storage full, it lasts as long as this tab. */
const unstored = new Map<string, Language>();
const inTurn = limiter(1);

export function unsentLanguage(userId: string): Language | undefined {
  return unstored.get(userId) ?? LANGUAGES.find((code) => code === localStorage.getItem(keyOf(userId)));
}

export function noteLanguage(userId: string, language: Language): void {
  try {
    localStorage.setItem(keyOf(userId), language);
    unstored.delete(userId);
  } catch {
    unstored.set(userId, language);
  }
}

/** Both in one step: a language that is shown and not yet noted would give way to the server's older one. */
export function chooseLanguage(language: Language): void {
  updateSession({ language });
  const user = signedInUser();
  if (user) noteLanguage(user.id, language);
}

/** One at a time, so that the last choice is the last to arrive. It never fails: the choice then waits. */
export function sendLanguage(userId: string, credentials: Credentials): Promise<void> {
  const send = async () => {
    const language = unsentLanguage(userId);
    if (!language) return;
    await call({ route: 'PUT /users/language', body: { language }, credentials }, (answer) => answer.language);
    if (unsentLanguage(userId) !== language) return;
    localStorage.removeItem(keyOf(userId));
    unstored.delete(userId);
  };
  return inTurn(send).catch(() => {});
}

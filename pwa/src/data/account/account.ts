// What needs the server: signing in, passwords and the picture.
import type { RequestBody } from '../../../../sync/contract/api';
import limits from '../../../../sync/contract/limits.json';
import { BahiError, errorCode } from '../../ledger/bahi-error';
import { getOrAdd } from '../../ledger/maps';
import type { Language } from '../../ledger/kinds/rows';
import { API, call, type Call } from '../http/http';
import { amendSignIn, keepToken, readCopies, readCopiesOf } from '../store/copies';
import { device } from '../store/device';
import { newId } from '../store/ids';
import { currentBook } from '../store/open-book';
import { userFrom } from '../store/user';
import { showUser, syncNow } from '../sync/start-sync';
import { credentialsFor, signedIn, whileReplacingToken } from './credentials';
import { endSignIn } from './ended-sign-ins';
import { chooseLanguage, noteLanguage, sendLanguage, unsentLanguage } from './language';
import { orInDoubt, usePasswordDoubt } from './lost-reply';
import { keepSignIn, openCopy } from './open-copy';
import { fetchOtherShops } from './other-shops';
import { amendOwner, refreshOwner } from './owner';
import { parkPerson } from './people';
import { handBackRevocations } from './revocations';
import { isLanguageStored, copyIdOf, signedInUser, updateSession, useSession, type User } from './session';

const UPLOAD_TIMEOUT_MS = 180_000;

export async function isRegistrationOpen(): Promise<boolean> {
  const request = { route: 'GET /auth/register' } as const;
  return (await call(request, (answer) => 'open' in answer)).open;
}

/** Makes a login and its shop, in the language on the screen. */
export async function register(typed: RequestBody<'POST /auth/register'>): Promise<void> {
  const body = { ...typed, language: useSession.getState().language };
  await call({ route: 'POST /auth/register', body }, (answer) => answer.message);
}

export function login(body: RequestBody<'POST /auth/login'>): Promise<void> {
  return signIn({ route: 'POST /auth/login', body });
}

/** Sets a new password with the recovery code, and signs in. */
export function recover(body: RequestBody<'POST /auth/recover'>): Promise<void> {
  return orInDoubt('password_in_doubt', () => signIn({ route: 'POST /auth/recover', body }));
}

/** Registers, and opens the book. */
export async function startBook(typed: { businessName: string; phone: string; password: string }): Promise<void> {
  const { phone, password } = typed;
  try {
    await register(typed);
  } catch (failure) {
    // What a second try gets, if the first got through. The same password shows that it is the same person.
    if (errorCode(failure) !== 'phone_taken') throw failure;
    return await login({ phone, password }).catch(() => Promise.reject(failure));
  }
  await login({ phone, password });
}

/** A code works once, but for whoever repeats it with the same id, as after a lost reply. */
const joinIds = new Map<string, string>();

/** Takes an invitation or a device's code: as the signed-in login if there is one, and else as a new person. */
export function join(code: string, deviceName?: string): Promise<void> {
  const body = { code, deviceName, id: getOrAdd(joinIds, code, newId), language: useSession.getState().language };
  return signIn(signedIn({ route: 'POST /auth/join', body }));
}

async function signIn(request: Call<'POST /auth/login' | 'POST /auth/recover' | 'POST /auth/join'>): Promise<void> {
  // First, since a database that went back in time may not know the password.
  await handBackRevocations();
  const answer = await call(request, ({ token, user }) => token && user?.shopId);
  usePasswordDoubt.setState(false);
  const chosen = await languageChosenAtLogin(userFrom(answer.user));
  if (signedInUser()?.id !== answer.user.id) await parkPerson();
  const before = await device.copies.get(copyIdOf(userFrom(answer.user))).catch(() => null);
  const { token, user } = await keepSignIn(answer);
  // Or this device would be listed twice, once as signed out.
  const hasEnded = request.route === 'POST /auth/recover' || (before?.refused && request.route === 'POST /auth/login');
  if (before?.token && hasEnded) endSignIn(before.token);
  if (chosen && chosen !== (unsentLanguage(user.id) ?? user.ownLanguage)) noteLanguage(user.id, chosen);
  openCopy({ token, user }, unsentLanguage(user.id) ?? user.ownLanguage);
}

/** Logout resets the language to English. Any other is wanted inside too, unless it is the browser's or was left behind. */
async function languageChosenAtLogin(arriving: User): Promise<Language | undefined> {
  const { language, user, token } = useSession.getState();
  if (language === 'en' || token) return undefined;
  // A login that the operator made is in English by nobody's choice, so at first the browser's language does replace it.
  const hasNone = arriving.role === 'owner' && !arriving.onboarded && arriving.ownLanguage === 'en';
  if (!isLanguageStored()) return hasNone ? language : undefined;
  const parked = (await readCopies().catch(() => [])).filter((copy) => copy.token).map((copy) => copy.user);
  const languageOf = ({ id, ownLanguage }: User) => unsentLanguage(id) ?? ownLanguage;
  return [user, ...parked].some((other) => other && languageOf(other) === language) ? undefined : language;
}

/** The person's language. It applies at once, and goes to the server when there is a network. */
export async function setLanguage(language: Language): Promise<void> {
  chooseLanguage(language);
  const user = signedInUser();
  if (!user) return;
  // An owner's may take the shop's along.
  void sendLanguage(user.id, credentialsFor(copyIdOf(user))).then(syncNow);
  await amendOwner(currentBook(), () => ({ ownLanguage: language })).catch(() => null);
}

export function changePassword(body: RequestBody<'PUT /auth/change-password'>) {
  const user = signedInUser();
  const request = signedIn({ route: 'PUT /auth/change-password', body });
  return whileReplacingToken(
    orInDoubt('password_in_doubt', async () => {
      const { token } = await call(request, (answer) => answer.token);
      usePasswordDoubt.setState(false);
      if (user) await replaceTokens(user, token);
      void refreshAccount();
    }),
  );
}

/** Every older token of the person has ended. Another tab may have met that already, and closed the book. */
async function replaceTokens(user: User, token: string): Promise<void> {
  const shown = useSession.getState().user;
  if (shown?.id === user.id) updateSession({ token, user: copyIdOf(shown) === copyIdOf(user) ? shown : user });
  try {
    await keepToken(user, token);
    for (const copy of await readCopiesOf(user.id)) {
      if (copy.token && copy.token !== token) await amendSignIn(copy.id, copy.token, { refused: true });
    }
  } catch {
    // The password did change. The next start stores the token, and each old one meets its own 401.
  }
}

export async function uploadPhoto(file: Blob): Promise<void> {
  if (file.size > limits.pictureBytes) throw new BahiError('too_large');
  const form = new FormData();
  form.set('profileImage', file);
  const request = signedIn({ route: 'PUT /profile/update-profile-image', body: form, timeoutMs: UPLOAD_TIMEOUT_MS });
  const { profileImage } = await call(request, (answer) => answer.profileImage);
  showPhoto(profileImage);
}

export async function removePhoto(): Promise<void> {
  await call(signedIn({ route: 'DELETE /profile/photo' }), (answer) => answer.message);
  showPhoto('');
}

function showPhoto(profileImage: string) {
  const user = signedInUser();
  if (user) showUser({ ...user, profileImage });
  syncNow();
}

export function photoUrl(profileImage: string): string {
  return profileImage && API + profileImage;
}

/** The code is shown once, and replaces any older one. */
export async function makeRecoveryCode(password: string): Promise<string> {
  const request = signedIn({ route: 'POST /auth/recovery-code', body: { password } });
  const { recoveryCode } = await orInDoubt('code_in_doubt', () => call(request, (answer) => answer.recoveryCode));
  void refreshAccount();
  return recoveryCode;
}

/** Asks the server again for what is no part of the book. It never fails: with no answer, the last one stands. */
export async function refreshAccount(): Promise<void> {
  const user = signedInUser() && (await refreshOwner(currentBook()));
  if (user) void fetchOtherShops(user);
}

export async function askForEmailCode(): Promise<void> {
  await call(signedIn({ route: 'POST /auth/email-code' }), (answer) => answer.message);
}

export async function confirmEmail(code: string): Promise<void> {
  await call(signedIn({ route: 'POST /auth/confirm-email', body: { code } }), (answer) => answer.message);
  await refreshAccount();
}

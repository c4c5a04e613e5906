// What needs the server: signing in, passwords, the picture and the list of devices.
import type { RequestBody, Schema } from '../../../../sync/contract/api';
import limits from '../../../../sync/contract/limits.json';
import { BahiError } from '../../ledger/bahi-error';
import type { Language } from '../../ledger/kinds/rows';
import { storageError } from '../store/book';
import { save } from '../store/queue';
import { readUser } from '../profile/read-profile';
import * as profile from '../profile/write-profile';
import { editProfile } from '../commands';
import { fetchRevocations, signedIn, whileReplacingToken } from './credentials';
import { bookOf } from '../store/device';
import { API, call, type Call } from '../http/http';
import { orInDoubt, usePasswordDoubt } from './lost-reply';
import { currentBook } from '../store/open-book';
import { claimBook, refreshOwner, userFrom } from './owner';
import { handBackRevocations } from './revocations';
import { signedInUser, updateSession, useSession } from './session';
import { showUser, syncNow } from '../sync/start-sync';

export type SignIn = Schema<'Device'>;

const UPLOAD_TIMEOUT_MS = 180_000;

export async function isRegistrationOpen(): Promise<boolean> {
  const request = { route: 'GET /auth/register' } as const;
  return (await call(request, (answer) => 'open' in answer)).open;
}

export async function register(body: RequestBody<'POST /auth/register'>): Promise<void> {
  await call({ route: 'POST /auth/register', body }, (answer) => answer.message);
}

export function login(body: RequestBody<'POST /auth/login'>): Promise<void> {
  return signIn({ route: 'POST /auth/login', body });
}

/** Sets a new password with the recovery code, and signs in. */
export function recover(body: RequestBody<'POST /auth/recover'>): Promise<void> {
  return orInDoubt('password_in_doubt', () => signIn({ route: 'POST /auth/recover', body }));
}

async function signIn(request: Call<'POST /auth/login' | 'POST /auth/recover'>): Promise<void> {
  // First, since a database that went back in time may not know the password.
  await handBackRevocations();
  const answer = await call(request, ({ token, user }) => token && user?.shopId);
  usePasswordDoubt.setState(false);
  const owner = userFrom(answer.user);
  const book = bookOf(owner.shopId);
  const user = await claimBook(book, owner)
    .then(() => book.read(readUser))
    .catch((error: unknown) => Promise.reject(storageError(error)));
  const before = useSession.getState();
  const shown = user ?? owner;
  // Logout resets the language to English, so any other was chosen on the login screen, and is wanted inside too.
  const chosen =
    before.language !== 'en' && before.language !== before.user?.language ? before.language : shown.language;
  if (chosen !== shown.language) await save(book, (tx) => profile.editProfile(tx, { language: chosen }));
  updateSession({ token: answer.token, user: { ...shown, language: chosen }, language: chosen });
}

/** Applies at once. Signed in, it also goes to the owner's other devices. */
export async function setLanguage(language: Language): Promise<void> {
  updateSession({ language });
  const user = signedInUser();
  if (user) await editProfile(user, { language });
}

export function changePassword(body: RequestBody<'PUT /auth/change-password'>) {
  const request = signedIn({ route: 'PUT /auth/change-password', body });
  return whileReplacingToken(
    orInDoubt('password_in_doubt', async () => {
      const { token } = await call(request, (answer) => answer.token);
      usePasswordDoubt.setState(false);
      updateSession({ token });
      void refreshAccount();
    }),
  );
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

export function listDevices(): Promise<SignIn[]> {
  return call(signedIn({ route: 'GET /auth/devices' }), Array.isArray);
}

export async function signOutDevice(id: string): Promise<void> {
  await call(signedIn({ route: 'DELETE /auth/devices/{id}', id }), (answer) => answer.message);
  fetchRevocations();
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
  if (signedInUser()) await refreshOwner(currentBook());
}

export async function askForEmailCode(): Promise<void> {
  await call(signedIn({ route: 'POST /auth/email-code' }), (answer) => answer.message);
}

export async function confirmEmail(code: string): Promise<void> {
  await call(signedIn({ route: 'POST /auth/confirm-email', body: { code } }), (answer) => answer.message);
  await refreshAccount();
}

// What needs the server: signing in, passwords, the picture and the list of devices.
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
import { API, call } from '../http/http';
import { orInDoubt, usePasswordDoubt } from './lost-reply';
import { currentBook } from '../store/open-book';
import { claimBook, refreshOwner, userFrom, type ServerUser } from './owner';
import { handBackRevocations } from './revocations';
import { signedInUser, updateSession, useSession } from './session';
import { showUser, syncNow } from '../sync/start-sync';

export type SignIn = { id: string; label: string; createdAt: string; lastSeenAt: string; current: boolean };

const UPLOAD_TIMEOUT_MS = 180_000;

export async function isRegistrationOpen(): Promise<boolean> {
  const request = { method: 'GET', path: '/auth/register' };
  return (await call<{ open: boolean }>(request, (answer) => 'open' in answer)).open;
}

export async function register(body: { name: string; email: string; password: string }): Promise<void> {
  await call<{ message: string }>({ method: 'POST', path: '/auth/register', body }, (answer) => answer.message);
}

export function login(body: { email: string; password: string }): Promise<void> {
  return signIn('/auth/login', body);
}

/** Sets a new password with the recovery code, and signs in. */
export function recover({
  email,
  code,
  newPassword,
}: {
  email: string;
  code: string;
  newPassword: string;
}): Promise<void> {
  return orInDoubt('password_in_doubt', () => signIn('/auth/recover', { email, recoveryCode: code, newPassword }));
}

async function signIn(path: string, body: object): Promise<void> {
  // First, since a database that went back in time may not know the password.
  await handBackRevocations();
  const request = { method: 'POST', path, body };
  const answer = await call<{ token: string; user: ServerUser }>(request, ({ token, user }) => token && user?.shopId);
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

export function changePassword(body: { currentPassword: string; newPassword: string; confirmPassword: string }) {
  const request = signedIn('PUT', '/auth/change-password', body);
  return whileReplacingToken(
    orInDoubt('password_in_doubt', async () => {
      const { token } = await call<{ token: string }>(request, (answer) => answer.token);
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
  const request = { ...signedIn('PUT', '/profile/update-profile-image', form), timeoutMs: UPLOAD_TIMEOUT_MS };
  const { profileImage } = await call<{ profileImage: string }>(request, (answer) => answer.profileImage);
  showPhoto(profileImage);
}

export async function removePhoto(): Promise<void> {
  await call<{ message: string }>(signedIn('DELETE', '/profile/photo'), (answer) => answer.message);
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
  return call<SignIn[]>(signedIn('GET', '/auth/devices'), Array.isArray);
}

export async function signOutDevice(id: string): Promise<void> {
  await call<{ message: string }>(
    signedIn('DELETE', `/auth/devices/${encodeURIComponent(id)}`),
    (answer) => answer.message,
  );
  fetchRevocations();
}

/** The code is shown once, and replaces any older one. */
export async function makeRecoveryCode(password: string): Promise<string> {
  const request = signedIn('POST', '/auth/recovery-code', { password });
  const { recoveryCode } = await orInDoubt('code_in_doubt', () =>
    call<{ recoveryCode: string }>(request, (answer) => answer.recoveryCode),
  );
  void refreshAccount();
  return recoveryCode;
}

/** Asks the server again for what is no part of the book. It never fails: with no answer, the last one stands. */
export async function refreshAccount(): Promise<void> {
  if (signedInUser()) await refreshOwner(currentBook());
}

export async function askForEmailCode(): Promise<void> {
  await call<{ message: string }>(signedIn('POST', '/auth/email-code'), (answer) => answer.message);
}

export async function confirmEmail(code: string): Promise<void> {
  await call<{ message: string }>(signedIn('POST', '/auth/confirm-email', { code }), (answer) => answer.message);
  await refreshAccount();
}

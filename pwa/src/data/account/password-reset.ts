import { call } from '../http/http';
import { orInDoubt } from './lost-reply';

export async function canResetByEmail(): Promise<boolean> {
  const request = { method: 'GET', path: '/auth/reset' };
  return (await call<{ byEmail: boolean }>(request, (answer) => 'byEmail' in answer)).byEmail;
}

/** The answer is the same whether or not an account has the email. */
export async function askForResetLink(email: string): Promise<void> {
  const request = { method: 'POST', path: '/auth/reset-link', body: { email } };
  await call<{ message: string }>(request, (answer) => answer.message);
}

/**
 * Returns the account's email. It signs nobody in, so a stranger's link cannot put this device in the stranger's book.
 */
export async function resetPassword(body: { token: string; newPassword: string }): Promise<string> {
  const request = { method: 'POST', path: '/auth/reset', body };
  return (await orInDoubt('password_in_doubt', () => call<{ email: string }>(request, (answer) => answer.email))).email;
}

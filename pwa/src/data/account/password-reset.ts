import type { RequestBody } from '../../../../sync/contract/api';
import { call } from '../http/http';
import { orInDoubt } from './lost-reply';

export async function canResetByEmail(): Promise<boolean> {
  const request = { route: 'GET /auth/reset' } as const;
  return (await call(request, (answer) => 'byEmail' in answer)).byEmail;
}

/** The answer is the same whether or not an account has the email. */
export async function askForResetLink(email: string): Promise<void> {
  const request = { route: 'POST /auth/reset-link', body: { email } } as const;
  await call(request, (answer) => answer.message);
}

/**
 * Returns the account's email. It signs nobody in, so a stranger's link cannot put this device in the stranger's book.
 */
export async function resetPassword(body: RequestBody<'POST /auth/reset'>): Promise<string> {
  const request = { route: 'POST /auth/reset', body } as const;
  return (await orInDoubt('password_in_doubt', () => call(request, (answer) => answer.email))).email;
}

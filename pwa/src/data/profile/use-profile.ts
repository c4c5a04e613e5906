import { signedInUser, useSession, type User } from '../account/session';

/** The owner and their profile, unsent edits included. */
export function useProfile(): User | undefined {
  return useSession(signedInUser);
}

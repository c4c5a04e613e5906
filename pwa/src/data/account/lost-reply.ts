import { create } from 'zustand';
import { BahiError, errorCode, type ErrorCode } from '../../ledger/bahi-error';

const NO_ANSWER = new Set<ErrorCode>(['offline', 'timeout', 'bad_reply', 'unavailable']);

/** After such a failure the server may have done what was asked, or may yet. */
export const leavesDoubt = (failure: unknown) => NO_ANSWER.has(errorCode(failure));

/** A password that did change signs this device out, so the login screen must know of the doubt too. */
export const usePasswordDoubt = create(() => false);

/** For a request that replaces a secret: a lost reply is told from a request that never left. */
export async function orInDoubt<T>(code: 'password_in_doubt' | 'code_in_doubt', send: () => Promise<T>): Promise<T> {
  const couldLeave = navigator.onLine !== false;
  try {
    return await send();
  } catch (cause) {
    if (!couldLeave || !leavesDoubt(cause)) throw cause;
    if (code === 'password_in_doubt') usePasswordDoubt.setState(true);
    throw new BahiError(code, { cause });
  }
}

import { duePaise, type Totals } from '../entries/balance';

export type Limited = { creditLimitPaise: number; balance: Totals | null };

/** The credit that would be left after `morePaise`, below zero past the limit. Null with no limit or no balance. */
export function creditLeftPaise({ creditLimitPaise, balance }: Limited, morePaise = 0): number | null {
  return creditLimitPaise && balance ? creditLimitPaise - duePaise(balance) - morePaise : null;
}

import { addDays, monthOf } from '../dates';

const monthAfter = (month: string) => monthOf(addDays(`${month}-01`, 31));
export const monthBefore = (month: string) => monthOf(addDays(`${month}-01`, -1));
export const lastDayOf = (month: string) => addDays(`${monthAfter(month)}-01`, -1);

export function datesOf(month: string): string[] {
  return Array.from({ length: Number(lastDayOf(month).slice(8)) }, (_, day) => addDays(`${month}-01`, day));
}

const BILLS_ITS_OWN_MONTH_FROM = 25;

/** The month that someone who bills today most likely means. */
export function monthToBill(today: string): string {
  return Number(today.slice(8)) >= BILLS_ITS_OWN_MONTH_FROM ? monthOf(today) : monthBefore(monthOf(today));
}

const MONTHS_OFFERED = 12;

/** This month first. A bill is worked out from every entry since its month began, so there is a limit. */
export function billableMonths(today: string): string[] {
  const months = [monthOf(today)];
  while (months.length < MONTHS_OFFERED) months.push(monthBefore(months.at(-1)!));
  return months;
}

// Day closes and saved custom reports.
import { BahiError } from '../../ledger/bahi-error';
import type { NewReport, Report } from '../../ledger/kinds/report';
import { hasReports } from '../../ledger/plans';
import { readUser } from '../profile/read-profile';
import type { WriteTx } from '../store/queue';
import { readRows } from '../store/stores';
import type { Tables } from '../store/tables';
import { addRow, cleanNewRow, deleteRow } from '../store/write-rows';

/** Those that stand, oldest first. */
export function readReports(tables: Tables): Promise<Report[]> {
  return readRows(tables, 'report');
}

export async function addReport(tx: WriteTx, id: string, typed: NewReport): Promise<void> {
  const user = await readUser(tx.tables);
  const { isNew } = await addRow(tx, 'report', id, typed);
  if (isNew && user?.plansEnforced && !hasReports(user.plan)) throw new BahiError('plan_limit');
}

/** Replaces those that this device has for the same day, or under the same name. */
export async function saveReport(tx: WriteTx, id: string, typed: NewReport): Promise<void> {
  const { purpose, date, name } = cleanNewRow('report', typed);
  for (const other of await readReports(tx.tables)) {
    const isReplaced = other.purpose === purpose && other.date === date && other.name === name;
    if (isReplaced && other.id !== id) await deleteRow(tx, 'report', other);
  }
  await addReport(tx, id, typed);
}

export const deleteReport = (tx: WriteTx, id: string) => deleteRow(tx, 'report', id);

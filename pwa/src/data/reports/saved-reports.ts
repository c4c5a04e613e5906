// Day closes and saved custom reports.
import { BahiError } from '../../ledger/bahi-error';
import { isEmpty } from '../../ledger/kinds/edits';
import { changedFields, cleanFields, REPORT_RULES } from '../../ledger/kinds/field-rules';
import { isId } from '../../ledger/identifiers';
import { hasReports } from '../../ledger/plans';
import type { Report, ReportFields } from '../../ledger/kinds/rows';
import { compareText } from '../../ledger/text';
import { siblingId } from '../store/ids';
import { readItem, readItems } from '../store/buckets';
import { readOverlay, type Overlay } from '../store/overlay';
import { queue, type WriteTx } from '../store/queue';
import { readUser } from '../profile/read-profile';
import type { Refusal, Tables } from '../store/tables';

export type NewReport = Pick<ReportFields, 'purpose'> & Partial<ReportFields>;

const BLANK = { date: '', countedPaise: 0, expectedPaise: 0, note: '', name: '', query: '' };

export async function findReport(tables: Tables, overlay: Overlay, id: string): Promise<Report | null> {
  return overlay.report(id, await readItem(tables.reports, id));
}

/** Oldest first, deleted ones too. */
export async function findReports(tables: Tables, overlay: Overlay): Promise<Report[]> {
  const confirmed = await readItems(tables.reports);
  return [...new Set([...confirmed.keys(), ...overlay.reportIds])]
    .flatMap((id) => overlay.report(id, confirmed.get(id)) ?? [])
    .sort((a, b) => compareText(a.createdAt, b.createdAt) || compareText(a.id, b.id));
}

/** Those that stand, oldest first. */
export async function readReports(tables: Tables): Promise<Report[]> {
  return (await findReports(tables, await readOverlay(tables))).filter(({ deleted }) => !deleted);
}

function cleanReport(typed: NewReport): ReportFields {
  const fields = { ...BLANK, ...typed, ...cleanFields<ReportFields>(REPORT_RULES, typed) };
  if (fields.purpose === 'dayClose' && !fields.date) throw new BahiError('bad_date', { field: 'date' });
  if (fields.purpose === 'custom' && !fields.name) throw new BahiError('name_required', { field: 'name' });
  return fields;
}

/** As with an entry, a repeat adds nothing, and other fields under a used id get a new one. */
export async function addReport(tx: WriteTx, id: string, typed: NewReport): Promise<void> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  const fields = cleanReport(typed);
  const existing = await findReport(tx.tables, await readOverlay(tx.tables), id);
  if (existing) {
    if (!isEmpty(changedFields<ReportFields>(existing, fields))) await addReport(tx, siblingId(id, fields), fields);
    return;
  }
  const user = await readUser(tx.tables);
  if (user?.plansEnforced && !hasReports(user.plan)) throw new BahiError('plan_limit');
  await queue(tx, { name: 'report.add', args: { id, fields } });
}

/** Takes the place of those that this device has for the same day, or under the same name. */
export async function saveReport(tx: WriteTx, id: string, typed: NewReport): Promise<void> {
  const { purpose, date, name } = cleanReport(typed);
  for (const other of await readReports(tx.tables)) {
    const isReplaced = other.purpose === purpose && other.date === date && other.name === name;
    if (isReplaced && other.id !== id) await deleteReport(tx, other.id);
  }
  await addReport(tx, id, typed);
}

export async function deleteReport(tx: WriteTx, id: string): Promise<void> {
  const report = await findReport(tx.tables, await readOverlay(tx.tables), id);
  if (!report) throw new BahiError('report_not_found');
  if (!report.deleted) await queue(tx, { name: 'report.delete', args: { id } });
}

/** From Needs attention, and whatever the plan: it was recorded once already. */
export async function resendReport(tx: WriteTx, { action, rowId, code, at, typed, copy }: Refusal): Promise<void> {
  const id = code === 'id_clash' ? tx.book.environment.newId() : rowId;
  if (action === 'add') {
    await queue(tx, { name: 'report.add', args: { id, fields: cleanReport(typed as ReportFields) } }, { at });
  }
  if (action !== 'add' || (copy as Report | undefined)?.deleted)
    await queue(tx, { name: 'report.delete', args: { id } });
}

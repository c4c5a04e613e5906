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
import { queue, type Pen } from '../store/queue';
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
export async function addReport(pen: Pen, id: string, typed: NewReport): Promise<void> {
  if (!isId(id)) throw new BahiError('bad_id', { field: 'id' });
  const fields = cleanReport(typed);
  const held = await findReport(pen.tables, await readOverlay(pen.tables), id);
  if (held) {
    if (!isEmpty(changedFields<ReportFields>(held, fields))) await addReport(pen, siblingId(id, fields), fields);
    return;
  }
  const user = await readUser(pen.tables);
  if (user?.plansEnforced && !hasReports(user.plan)) throw new BahiError('plan_limit');
  await queue(pen, { name: 'report.add', args: { id, fields } });
}

/** Takes the place of those that this device has for the same day, or under the same name. */
export async function keepReport(pen: Pen, id: string, typed: NewReport): Promise<void> {
  const { purpose, date, name } = cleanReport(typed);
  for (const other of await readReports(pen.tables)) {
    const isReplaced = other.purpose === purpose && other.date === date && other.name === name;
    if (isReplaced && other.id !== id) await deleteReport(pen, other.id);
  }
  await addReport(pen, id, typed);
}

export async function deleteReport(pen: Pen, id: string): Promise<void> {
  const report = await findReport(pen.tables, await readOverlay(pen.tables), id);
  if (!report) throw new BahiError('report_not_found');
  if (!report.deleted) await queue(pen, { name: 'report.delete', args: { id } });
}

/** From Needs attention, and whatever the plan: it was recorded once already. */
export async function resendReport(pen: Pen, { action, rowId, code, at, typed, copy }: Refusal): Promise<void> {
  const id = code === 'id_clash' ? pen.book.surroundings.newId() : rowId;
  if (action === 'add') {
    await queue(pen, { name: 'report.add', args: { id, fields: cleanReport(typed as ReportFields) } }, { at });
  }
  if (action !== 'add' || (copy as Report | undefined)?.deleted)
    await queue(pen, { name: 'report.delete', args: { id } });
}

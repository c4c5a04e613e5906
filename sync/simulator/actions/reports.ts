import { deleteRow } from '../../../pwa/src/data/store/write-rows';
import { addReport } from '../../../pwa/src/data/reports/saved-reports';
import type { NewReport, Report } from '../../../pwa/src/ledger/kinds/report';
import type { Weighted } from '../random';
import type { Action, Save } from './action';

export function keeping(id: string, fields: NewReport): Save {
  return { write: (tx) => addReport(tx, id, fields), typed: { rowId: id, values: fields } };
}

export function forgetting(id: string): Save {
  return { write: (tx) => deleteRow(tx, 'report', id) };
}

// Few dates, so that two phones often close the same day.
const closeDay: Action = (world) =>
  keeping(world.random.id(), {
    purpose: 'dayClose',
    date: `2022-03-0${world.random.between(1, 3)}`,
    countedPaise: world.random.between(0, 500_000),
    expectedPaise: world.random.between(0, 500_000) - 250_000,
    note: world.mark(),
  });

const saveCustom: Action = (world) =>
  keeping(world.random.id(), { purpose: 'custom', name: world.mark(), query: 'period=thisMonth&mode=upi' });

const forget: Action = ({ random }, { rows }) => {
  const report = random.pick(((rows.report ?? []) as Report[]).filter(({ deleted }) => !deleted));
  return report && forgetting(report.id);
};

export const REPORT_ACTIONS: Weighted<Action> = [
  [2, closeDay],
  [1, saveCustom],
  [2, forget],
];

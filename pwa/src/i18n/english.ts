import errors from '../../../sync/contract/errors.json';
import account from './en/account.json';
import activity from './en/activity.json';
import alerts from './en/alerts.json';
import attention from './en/attention.json';
import backup from './en/backup.json';
import calendar from './en/calendar.json';
import categories from './en/categories.json';
import collect from './en/collect.json';
import customers from './en/customers.json';
import dashboard from './en/dashboard.json';
import entries from './en/entries.json';
import frame from './en/frame.json';
import importing from './en/importing.json';
import install from './en/install.json';
import invoices from './en/invoices.json';
import ledger from './en/ledger.json';
import lists from './en/lists.json';
import lock from './en/lock.json';
import logs from './en/logs.json';
import messages from './en/messages.json';
import money from './en/money.json';
import nav from './en/nav.json';
import paper from './en/paper.json';
import plans from './en/plans.json';
import problems from './en/problems.json';
import profile from './en/profile.json';
import reports from './en/reports.json';
import settings from './en/settings.json';
import sync from './en/sync.json';
import words from './en/words.json';

/** Every subject, by the name of its file. English gives the keys their types; the other languages mirror it. */
export const english = {
  account,
  activity,
  alerts,
  attention,
  backup,
  calendar,
  categories,
  collect,
  customers,
  dashboard,
  entries,
  errors,
  frame,
  importing,
  install,
  invoices,
  ledger,
  lists,
  lock,
  logs,
  messages,
  money,
  nav,
  paper,
  plans,
  problems,
  profile,
  reports,
  settings,
  sync,
  words,
};

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

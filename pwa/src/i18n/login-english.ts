import errors from '../../../sync/contract/errors.json';
import account from './en/account.json';
import calendar from './en/calendar.json';
import frame from './en/frame.json';
import install from './en/install.json';
import nav from './en/nav.json';
import problems from './en/problems.json';
import settings from './en/settings.json';
import words from './en/words.json';

/** The English that the login screen needs. The rest comes with the first screen that is loaded later. */
export const loginEnglish = { account, calendar, errors, frame, install, nav, problems, settings, words };

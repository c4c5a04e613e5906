import errors from '../../../sync/contract/errors.json';
import calendar from './en/calendar.json';
import categories from './en/categories.json';
import nav from './en/nav.json';
import problems from './en/problems.json';
import words from './en/words.json';

/** Every subject, by the name of its file. English gives the keys their types; the other languages mirror it. */
export const english = {
  calendar,
  categories,
  errors,
  nav,
  problems,
  words,
};

declare module 'i18next' {
  interface CustomTypeOptions {
    resources: { translation: typeof english };
  }
}

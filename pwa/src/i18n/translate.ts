// i18next's `t`, which remembers a text and fills in its plain blanks itself: a list asks for the same few in every row.
import i18next, { type TFunction } from 'i18next';
import { useSyncExternalStore } from 'react';
import { endRightToLeft } from '../ledger/text';

type Untyped = (key: string, options?: object) => string;

const texts = new Map<string, string>();

const lookUp: Untyped = (key, options) => (i18next.t as unknown as Untyped)(key, options);

function textOf(key: string): string {
  const text = texts.get(key) ?? lookUp(key);
  // A key stands for itself until the rest of English has loaded.
  if (text !== key) texts.set(key, text);
  return text;
}

const translate: Untyped = (key, options) => {
  if (!options) return textOf(key);
  // A count, a language or any other option is i18next's business.
  const isBlank = ([name, value]: [string, unknown]) =>
    typeof value === 'string' && textOf(key).includes(`{{${name}}}`);
  if (!Object.entries(options).every(isBlank)) return lookUp(key, options);
  const values = options as Record<string, string>;
  return textOf(key).replace(/{{(\w+)}}/g, (blank, name: string) => endRightToLeft(values[name] ?? blank));
};

export const t = translate as unknown as TFunction;

/** Each language has a `t` of its own, so that whatever is memoised on it is worded again. */
const translation = () => ({ t: translate.bind(null) as unknown as TFunction, i18n: i18next });

let current = translation();
const listeners = new Set<() => void>();

i18next.on('languageChanged', () => {
  texts.clear();
  current = translation();
  for (const listener of listeners) listener();
});

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

const snapshot = () => current;

/**
 * Draws the component again when the language changes. react-i18next's hook of this name runs some twenty hooks, for
 * namespaces and loading that the app has no use for. vite.config.ts puts this one in its place.
 */
export function useTranslation() {
  return useSyncExternalStore(subscribe, snapshot);
}

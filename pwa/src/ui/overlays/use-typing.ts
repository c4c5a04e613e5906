import { t } from 'i18next';
import { useState, type FocusEvent } from 'react';
import { ask } from './ask';

const TEXT_FIELD = 'textarea, input:not([type=password], [type=search], [type=radio], [type=checkbox], [type=file])';

/** Notices typing in a dialog's fields, so that no form has to report it. `onFocus` goes on the dialog. */
export function useTyping() {
  const [firstValues] = useState(() => new Map<HTMLInputElement, string>());

  function onFocus({ target, currentTarget }: FocusEvent) {
    const field = target as HTMLInputElement;
    // React bubbles events through portals, so the field may be another sheet's.
    if (currentTarget.contains(field) && field.matches(TEXT_FIELD) && !firstValues.has(field)) {
      firstValues.set(field, field.value);
    }
  }

  const hasTyped = () => [...firstValues].some(([field, first]) => field.isConnected && field.value !== first);
  return { onFocus, hasTyped };
}

export function confirmDiscard(): Promise<boolean> {
  return ask({
    title: t('forms.discard.title'),
    text: t('forms.discard.text'),
    yes: t('forms.discard.yes'),
    no: t('forms.discard.no'),
    danger: true,
  });
}

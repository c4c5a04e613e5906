import { t } from 'i18next';
import { errorText } from '../../i18n/error-text';
import { errorCode } from '../../ledger/bahi-error';
import { showToast } from './toast';

/** For a change made with one tap, which has no form to show a failure in. */
export async function orToast(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    showToast({ text: errorText(error), tone: 'error' });
  }
}

/** A change that went to Needs attention is stored, so its form may close. A toast then says where it is. */
export async function orHeld<T>(saving: Promise<T>): Promise<T | 'held'> {
  try {
    return await saving;
  } catch (error) {
    if (errorCode(error) !== 'edit_held') throw error;
    showToast({ text: errorText(error), tone: 'error' });
    return 'held';
  }
}

/** Says what was done, and offers Undo. */
export function toastWithUndo(text: string, undo: () => Promise<unknown>) {
  showToast({ text, actions: [{ label: t('words.undo'), onPress: () => orToast(undo) }] });
}

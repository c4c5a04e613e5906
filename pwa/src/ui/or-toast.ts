import { errorText } from '../i18n/error-text';
import { showToast } from './toast';

/** For a change made with one tap, which has no form to show a failure in. */
export async function orToast(work: () => Promise<unknown>): Promise<void> {
  try {
    await work();
  } catch (error) {
    showToast({ text: errorText(error), tone: 'error' });
  }
}

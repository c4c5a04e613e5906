import { clearDraft } from './drafts';
import { draftKey } from './tab';
import { useDraft } from './use-draft';

/**
 * The draft of a small sheet. It holds only the fields that were touched, so the others follow the book and the date.
 * Spread `sheet` on the Sheet, and give `key` to `commitDraft`.
 */
export function useSheetDraft<Fields extends object>(form: string, onClose: () => void) {
  const key = draftKey(form);
  const { draft: typed, change } = useDraft<Partial<Fields>>(key, {});

  function discard() {
    void clearDraft(key);
    onClose();
  }

  const sheet = { unsaved: Object.keys(typed).length > 0, onClose: discard };
  return { typed, change, sheet, key };
}

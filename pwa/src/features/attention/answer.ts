import { t } from 'i18next';
import { closedCash } from '../../data/closed-cash';
import { canUndo, discardAttention, retryAttention, undoAnswer } from '../../data/use-attention';
import type { Answer, AttentionItem } from '../../data/use-attention';
import type { Entry } from '../../ledger/rows';
import { confirmSave } from '../../ui/confirm-save';
import { orToast } from '../../ui/or-toast';
import { showToast } from '../../ui/toast';

/** Says what an answer did, and offers Undo. There is no answer if another tab gave one first. */
function announce(answer: Answer | undefined): void {
  if (!answer) return;
  const undo = { label: t('words.undo'), onPress: () => orToast(() => undoAnswer(answer)) };
  showToast({
    text: t(answer.used ? 'attention.used' : 'attention.dropped'),
    actions: canUndo(answer) ? [undo] : undefined,
  });
}

export async function dropChange(item: AttentionItem): Promise<void> {
  announce(await discardAttention(item.id));
}

/** Gives false if the owner thought again, on hearing that it changes the cash of a closed day. */
export async function makeChange(item: AttentionItem, fixes?: AttentionItem['typed']): Promise<boolean> {
  if (item.kind === 'entry') {
    const before = item.action === 'add' ? null : (item.current as Entry | null);
    const after = { ...before, ...item.typed, ...fixes, deleted: item.action === 'delete' } as Entry;
    if (!(await confirmSave({ cash: await closedCash(before ? [before] : [], after.date ? [after] : []) })))
      return false;
  }
  announce(await retryAttention(item, fixes));
  return true;
}

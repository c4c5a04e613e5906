import { t } from 'i18next';
import { canUndo, undoAnswer, type Answer } from '../../data/attention/use-attention';
import { orToast } from '../../ui/overlays/or-toast';
import { showToast } from '../../ui/overlays/toast';

/** Says what an answer did, and offers Undo. There is no answer if another tab gave one first. */
export function announce(answer: Answer | undefined): void {
  if (!answer) return;
  const undo = { label: t('words.undo'), onPress: () => orToast(() => undoAnswer(answer)) };
  showToast({
    text: t(answer.used ? 'attention.used' : 'attention.dropped'),
    actions: canUndo(answer) ? [undo] : undefined,
  });
}

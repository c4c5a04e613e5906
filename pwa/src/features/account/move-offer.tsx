import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { declineMove, moveCopy, useMoveOffer } from '../../data/account/kept-copies';
import { Question } from '../../ui/overlays/question';
import { showToast } from '../../ui/overlays/toast';

/** For an owner who had to register again. Closing it only puts the question off until the app next opens. */
export function MoveOffer() {
  const { t } = useTranslation();
  const copy = useMoveOffer();
  const [closedFor, setClosedFor] = useState<string>();
  if (!copy || copy.shopId === closedFor) return null;

  const move = async () => {
    await moveCopy(copy.shopId);
    showToast({ text: t('account.move.started') });
  };
  return (
    <Question
      title={t('account.move.title')}
      yes={t('account.move.accept')}
      no={t('account.move.decline')}
      onYes={move}
      onNo={() => declineMove(copy.shopId)}
      onClose={() => setClosedFor(copy.shopId)}
    >
      <p>{t('account.move.text', { shop: copy.businessName || copy.email })}</p>
    </Question>
  );
}

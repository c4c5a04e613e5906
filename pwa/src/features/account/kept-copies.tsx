import { BookLock } from 'lucide-react';
import { useState } from 'react';
import { useTranslation } from 'react-i18next';
import { eraseCopy, useKeptCopies, type KeptCopy } from '../../data/kept-copies';
import { Button } from '../../ui/button';
import { Checkbox } from '../../ui/field';
import { Notice } from '../../ui/notice';
import { Question } from '../../ui/question';
import { showToast } from '../../ui/toast';

/** Tells whoever is logging in about the books that a logout left on this device. */
export function KeptCopies() {
  const { t } = useTranslation();
  const copies = useKeptCopies();
  const [erasing, setErasing] = useState<KeptCopy>();
  return (
    <>
      {copies?.map((copy) => (
        <Notice
          key={copy.shopId}
          tone={copy.unsent > 0 ? 'warn' : 'info'}
          icon={BookLock}
          action={
            <Button variant="quiet" onClick={() => setErasing(copy)}>
              {t('account.kept.erase')}
            </Button>
          }
        >
          <b>{t('account.kept.title', { shop: copy.businessName || copy.email })}</b>{' '}
          {copy.unsent > 0 && t('account.kept.unsent', { count: copy.unsent })}{' '}
          {t('account.kept.logIn', { email: copy.email })}
        </Notice>
      ))}
      {erasing && <EraseQuestion copy={erasing} onClose={() => setErasing(undefined)} />}
    </>
  );
}

function EraseQuestion({ copy, onClose }: { copy: KeptCopy; onClose: () => void }) {
  const { t } = useTranslation();
  const [understood, setUnderstood] = useState(copy.unsent === 0);

  async function erase() {
    await eraseCopy(copy.shopId);
    showToast({ text: t('account.kept.erased') });
  }

  return (
    <Question
      title={t('account.kept.eraseTitle')}
      yes={t('account.kept.eraseNow')}
      danger
      disabled={!understood}
      onYes={erase}
      onClose={onClose}
    >
      <p>{t('account.kept.eraseText', { shop: copy.businessName || copy.email })}</p>
      {copy.unsent > 0 && (
        <Checkbox
          label={t('account.kept.lose', { count: copy.unsent })}
          checked={understood}
          onChange={(event) => setUnderstood(event.target.checked)}
        />
      )}
    </Question>
  );
}

import { CircleCheckBig, MessageCircle, MessageSquareText, SkipForward, Undo2 } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import type { ContactWay } from '../../ledger/collect/contact';
import type { Step } from '../../ledger/collect/send-queue';
import { formatPhone } from '../../ledger/customers/phone';
import type { Language } from '../../ledger/kinds/rows';
import { formatRupees } from '../../ledger/money/money';
import { dotted } from '../../ledger/text';
import { Button, ButtonAnchor } from '../controls/button';
import { Avatar } from '../display/avatar';
import { MissingLanguage } from '../display/missing-language';
import { EmptyState } from '../lists/empty-state';
import { Loading } from '../lists/loading';
import { useContactLinks } from '../use-contact-links';
import styles from './queue-sheet.module.css';
import { Sheet } from './sheet';

/** `text` is undefined while its language loads. */
type Addressed = { name: string; phone: string; paise: number; language: Language; text: string | undefined };

interface Props {
  title: string;
  /** Whose turn it is. There is nobody at the end. */
  next: Addressed | undefined;
  /** Those taken so far, in order. */
  steps: Step[];
  left: number;
  /** It must move on only after the tap is over, or the link would open the next person's message. */
  onStep: (way: ContactWay | 'skipped') => void;
  onTakeBack: (steps: Step[]) => void;
  onClose: () => void;
}

function MessagePreview({ text, language }: Pick<Addressed, 'text' | 'language'>) {
  const { t } = useTranslation();
  if (text === undefined) return <MissingLanguage language={language} otherwise={<Loading />} />;
  return (
    <p role="note" lang={language} tabIndex={0} aria-label={t('messages.label')} className={styles.message}>
      {text}
    </p>
  );
}

/** Each tap opens one person's message and brings up the next. The button stays where it is, under the thumb. */
export function QueueSheet({ title, next, steps, left, onStep, onTakeBack, onClose }: Props) {
  const { t } = useTranslation();
  const { hasPhone, linkFor, chooser } = useContactLinks(next?.phone ?? '', next?.text ?? '', onStep);
  const skipped = steps.filter(({ way }) => way === 'skipped');
  const total = steps.length + left;
  const isReady = next?.text !== undefined;

  const footer = (
    <div className={styles.buttons}>
      <Button variant="quiet" icon={Undo2} disabled={steps.length === 0} onClick={() => onTakeBack(steps.slice(-1))}>
        {t('bills.queue.back')}
      </Button>
      {isReady && hasPhone && (
        <ButtonAnchor variant="quiet" icon={MessageSquareText} {...linkFor('sms')}>
          {t('round.sms')}
        </ButtonAnchor>
      )}
      {next && (
        <Button variant="quiet" icon={SkipForward} onClick={() => onStep('skipped')}>
          {t('bills.queue.skip')}
        </Button>
      )}
      {isReady ? (
        <ButtonAnchor variant="primary" icon={MessageCircle} {...linkFor('whatsapp')}>
          {t('messages.whatsApp')}
        </ButtonAnchor>
      ) : (
        <Button variant="primary" busy={Boolean(next)} onClick={onClose}>
          {t(next ? 'messages.whatsApp' : 'bills.queue.finish')}
        </Button>
      )}
    </div>
  );

  return (
    <Sheet title={title} className={styles.sheet} footer={footer} onClose={onClose}>
      <progress aria-label={title} className={styles.progress} value={steps.length} max={Math.max(total, 1)} />
      {next ? (
        <>
          <div aria-live="polite" className={styles.person}>
            <Avatar name={next.name} />
            <div>
              <h3>{next.name}</h3>
              <p className="muted small">
                {dotted([t('bills.queue.progress', { number: steps.length + 1, total }), formatPhone(next.phone)])}
              </p>
            </div>
            <span className={next.paise > 0 ? 'amount given' : 'amount'}>{formatRupees(Math.max(next.paise, 0))}</span>
          </div>
          <MessagePreview text={next.text} language={next.language} />
          <p className="muted small">{t(hasPhone ? 'bills.queue.hint' : 'bills.queue.noPhone')}</p>
        </>
      ) : (
        <EmptyState
          icon={CircleCheckBig}
          title={t('bills.queue.end')}
          text={t('bills.queue.opened', { count: steps.length - skipped.length })}
        >
          {skipped.length > 0 && (
            <Button onClick={() => onTakeBack(skipped)}>
              {t('bills.queue.toSkipped', { number: skipped.length })}
            </Button>
          )}
        </EmptyState>
      )}
      {chooser}
    </Sheet>
  );
}

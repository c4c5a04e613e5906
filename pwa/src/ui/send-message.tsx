import { Copy, MessageCircle, MessageSquareText } from 'lucide-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { ContactWay } from '../ledger/contact';
import { smsLink, whatsAppLink } from '../ledger/links';
import { Button, ButtonAnchor } from './button';
import { copyText } from './copy-text';
import { TextArea } from './field';
import styles from './send-message.module.css';
import { showToast } from './toast';

type Props = { phone: string; suggested: string; onOpen?: (way: ContactWay) => void };

/** A message that the owner reads, may reword, and sends from their own phone. The links only open a draft. */
export function SendMessage({ phone, suggested, onOpen }: Props) {
  const { t } = useTranslation();
  const [reworded, setReworded] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const text = reworded ?? suggested;

  async function copy() {
    const copied = await copyText(text, () => box.current?.select());
    showToast(copied ? { text: t('messages.copied') } : { text: t('messages.notCopied'), tone: 'error' });
  }

  return (
    <>
      <TextArea
        ref={box}
        rows={4}
        label={t('messages.label')}
        value={text}
        onChange={(event) => setReworded(event.target.value)}
      />
      <div className={styles.ways}>
        <ButtonAnchor
          variant="primary"
          icon={MessageCircle}
          href={whatsAppLink(phone, text)}
          onClick={() => onOpen?.('whatsapp')}
        >
          {t('messages.whatsApp')}
        </ButtonAnchor>
        <ButtonAnchor icon={MessageSquareText} href={smsLink(phone, text)} onClick={() => onOpen?.('sms')}>
          {t('messages.sms')}
        </ButtonAnchor>
        <Button icon={Copy} onClick={copy}>
          {t('messages.copy')}
        </Button>
      </div>
    </>
  );
}

import { Copy, MessageCircle, MessageSquareText } from 'lucide-react';
import { useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { smsLink, whatsAppLink } from '../ledger/links';
import { Button, ButtonAnchor } from './button';
import { TextArea } from './field';
import styles from './send-message.module.css';
import { showToast } from './toast';

/** A message that the owner reads, may reword, and sends from their own phone. The links only open a draft. */
export function SendMessage({ phone, suggested }: { phone: string; suggested: string }) {
  const { t } = useTranslation();
  const [reworded, setReworded] = useState<string>();
  const box = useRef<HTMLTextAreaElement>(null);
  const text = reworded ?? suggested;

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
    } catch {
      // Plain http has no clipboard API.
      box.current?.select();
      if (!document.execCommand('copy')) return showToast({ text: t('messages.notCopied'), tone: 'error' });
    }
    showToast({ text: t('messages.copied') });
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
        <ButtonAnchor variant="primary" icon={MessageCircle} href={whatsAppLink(phone, text)}>
          {t('messages.whatsApp')}
        </ButtonAnchor>
        <ButtonAnchor icon={MessageSquareText} href={smsLink(phone, text)}>
          {t('messages.sms')}
        </ButtonAnchor>
        <Button icon={Copy} onClick={copy}>
          {t('messages.copy')}
        </Button>
      </div>
    </>
  );
}

import { MessageCircle, MessageSquareText, Phone } from 'lucide-react';
import { useState, type MouseEvent } from 'react';
import { useTranslation } from 'react-i18next';
import type { ContactWay } from '../ledger/collect/contact';
import { smsLink, telLink, whatsAppLink } from '../ledger/collect/links';
import { formatPhone, numbersToWrite, phoneNumbers } from '../ledger/customers/phone';
import { ButtonAnchor } from './controls/button';
import { Sheet } from './overlays/sheet';

const WAYS = {
  call: { icon: Phone, link: telLink, numbers: phoneNumbers },
  whatsapp: { icon: MessageCircle, link: whatsAppLink, numbers: numbersToWrite },
  sms: {
    icon: MessageSquareText,
    link: (phone: string, text: string) => smsLink(phone, text, navigator.userAgent),
    numbers: numbersToWrite,
  },
};

/** Links that call or write to a phone field. If it holds several numbers, a tap opens `chooser`, which offers each. */
export function useContactLinks(phone: string, text: string, onOpen?: (way: ContactWay) => void) {
  const { t } = useTranslation();
  const [choosing, setChoosing] = useState<ContactWay>();
  const count = phoneNumbers(phone).length;

  const linkFor = (way: ContactWay) => ({
    href: WAYS[way].link(phone, text),
    onClick(event: MouseEvent) {
      if (count < 2) return onOpen?.(way);
      event.preventDefault();
      setChoosing(way);
    },
  });

  const chooser = choosing && (
    <Sheet title={t('messages.whichNumber')} onClose={() => setChoosing(undefined)}>
      {WAYS[choosing].numbers(phone).map((number) => (
        <ButtonAnchor
          key={number}
          icon={WAYS[choosing].icon}
          href={WAYS[choosing].link(number, text)}
          onClick={() => {
            onOpen?.(choosing);
            // A link that has left the page is not followed.
            setTimeout(() => setChoosing(undefined));
          }}
        >
          {formatPhone(number)}
        </ButtonAnchor>
      ))}
    </Sheet>
  );
  return { hasPhone: count > 0, linkFor, chooser };
}

import { ImageDown, MessageCircle } from 'lucide-react';
import { useEffect, useMemo, useRef } from 'react';
import { useTranslation } from 'react-i18next';
import { whatsAppLink } from '../../ledger/collect/links';
import { formatPhone } from '../../ledger/customers/phone';
import type { ProfileFields } from '../../ledger/kinds/profile';
import { Button, ButtonAnchor } from '../../ui/controls/button';
import { shareFile } from '../../ui/save-file';
import { Sheet } from '../../ui/overlays/sheet';
import { CARD_SIZE, drawCard, type Card } from './draw-card';
import styles from './profile.module.css';

function cardOf({ businessName, businessType, category, name, phone, address, upiId, gstNumber }: ProfileFields): Card {
  const joined = (...parts: string[]) => parts.filter(Boolean).join(' · ');
  const numbers = joined(upiId && `UPI ${upiId}`, gstNumber && `GSTIN ${gstNumber}`);
  return {
    shop: businessName,
    trade: joined(businessType, category),
    lines: [name, formatPhone(phone), address, numbers].filter(Boolean),
  };
}

interface Props {
  profile: ProfileFields;
  picture: string;
  onClose: () => void;
}

export function BusinessCardSheet({ profile, picture, onClose }: Props) {
  const { t } = useTranslation();
  const canvas = useRef<HTMLCanvasElement>(null);
  const card = useMemo(() => cardOf(profile), [profile]);
  const text = [card.shop, card.trade, ...card.lines].filter(Boolean).join('\n');

  useEffect(() => {
    const pen = canvas.current?.getContext('2d');
    if (!pen) return;
    drawCard(pen, card);
    if (!picture) return;
    const photo = new Image();
    photo.onload = () => drawCard(pen, card, photo);
    photo.src = picture;
    return () => void (photo.onload = null);
  }, [card, picture]);

  const sharePicture = () =>
    canvas.current?.toBlob((png) => png && void shareFile(new File([png], 'business-card.png', { type: png.type })));

  const footer = (
    <>
      <Button icon={ImageDown} onClick={sharePicture}>
        {t('profile.card.picture')}
      </Button>
      <ButtonAnchor variant="primary" icon={MessageCircle} href={whatsAppLink('', text)}>
        WhatsApp
      </ButtonAnchor>
    </>
  );
  return (
    <Sheet title={t('profile.card.title')} onClose={onClose} footer={footer}>
      <canvas ref={canvas} role="img" aria-label={text} className={styles.card} {...CARD_SIZE} />
      {!profile.phone && <p className="muted small">{t('profile.card.addPhone')}</p>}
    </Sheet>
  );
}

import { ImagePlus, Trash2 } from 'lucide-react';
import { useEffect, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { removePhoto, uploadPhoto } from '../../data/account/account';
import { BahiError } from '../../ledger/bahi-error';
import { ask } from '../../ui/overlays/ask';
import { Avatar } from '../../ui/display/avatar';
import { Button } from '../../ui/controls/button';
import { FormError } from '../../ui/controls/field';
import { Sheet } from '../../ui/overlays/sheet';
import { useAttempt } from '../../ui/use-attempt';
import styles from './profile.module.css';

export function PhotoSheet({ name, current, onClose }: { name: string; current: string; onClose: () => void }) {
  const { t } = useTranslation();
  const picker = useRef<HTMLInputElement>(null);
  const [file, setFile] = useState<File>();
  const [preview, setPreview] = useState<string>();
  const attempt = useAttempt(t('profile.photo.failed'));

  useEffect(() => {
    if (!file) return;
    const url = URL.createObjectURL(file);
    setPreview(url);
    return () => URL.revokeObjectURL(url);
  }, [file]);

  async function upload() {
    if (!file) throw new BahiError('picture_required');
    await uploadPhoto(file);
    onClose();
  }

  async function remove() {
    const question = { title: t('profile.photo.removeTitle'), text: t('profile.photo.removeText') };
    if (!(await ask({ ...question, yes: t('profile.photo.remove'), danger: true }))) return;
    await removePhoto();
    onClose();
  }

  const footer = (
    <>
      <Button icon={ImagePlus} onClick={() => picker.current?.click()}>
        {t('profile.photo.choose')}
      </Button>
      <Button variant="primary" busy={attempt.busy} onClick={() => attempt.run(upload)}>
        {t('profile.photo.upload')}
      </Button>
    </>
  );
  return (
    <Sheet title={t('profile.photo.change')} onClose={onClose} footer={footer}>
      <div className={styles.preview}>
        <Avatar name={name} src={preview ?? current} size="xl" />
        <p className="muted small">{t('profile.photo.hint')}</p>
        {current && !file && (
          <Button variant="quiet" icon={Trash2} onClick={() => attempt.run(remove)}>
            {t('profile.photo.remove')}
          </Button>
        )}
        <FormError>{attempt.error}</FormError>
      </div>
      <input
        ref={picker}
        hidden
        type="file"
        accept="image/jpeg,image/png,image/webp"
        onChange={({ target }) => attempt.run(() => setFile(target.files?.[0] ?? file))}
      />
    </Sheet>
  );
}

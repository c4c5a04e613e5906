import { useState, type ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { Button } from '../../ui/controls/button';

const FEW = 5;

/** Keeps a long list from burying what comes after it. */
export function FirstFew({ children }: { children: ReactNode[] }) {
  const { t } = useTranslation();
  const [isWhole, setWhole] = useState(false);
  if (isWhole || children.length <= FEW) return children;
  return (
    <>
      {children.slice(0, FEW)}
      <Button onClick={() => setWhole(true)}>{t('backup.preview.showAll', { count: children.length })}</Button>
    </>
  );
}

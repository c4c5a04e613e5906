import type { ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { ButtonLink } from '../controls/button';
import { EmptyState } from './empty-state';

/** In place of a page that the shop's plan leaves out. */
export function NotInPlan({ children, ...words }: ComponentProps<typeof EmptyState>) {
  const { t } = useTranslation();
  return (
    <EmptyState {...words}>
      <ButtonLink variant="primary" to="/pricing">
        {t('entries.seePlans')}
      </ButtonLink>
      {children}
    </EmptyState>
  );
}

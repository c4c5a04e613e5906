import { useTranslation } from 'react-i18next';
import { errorCode } from '../../ledger/bahi-error';
import { ButtonLink } from './button';
import { FormError } from './field';

/** Why a save failed, with the way out when it is the plan that stands in the way. */
export function SaveError({ error, children }: { error: unknown; children?: string }) {
  const { t } = useTranslation();
  return (
    <>
      <FormError>{children}</FormError>
      {errorCode(error) === 'plan_limit' && <ButtonLink to="/pricing">{t('entries.seePlans')}</ButtonLink>}
    </>
  );
}

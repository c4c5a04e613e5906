import { useTranslation } from 'react-i18next';
import { usePasswordDoubt } from '../../data/account/lost-reply';
import { useShopGone } from '../../data/account/shop-gone';
import { Notice } from '../../ui/display/notice';

/** Why the server ended this device's sign-in. Logging in again is no advice if the account is gone. */
export function SignedOut({ shopId }: { shopId: string }) {
  const { t } = useTranslation();
  const gone = useShopGone(shopId);
  const inDoubt = usePasswordDoubt();
  return <Notice>{t(gone ? 'account.gone' : inDoubt ? 'problems.password_in_doubt' : 'account.signedOut')}</Notice>;
}

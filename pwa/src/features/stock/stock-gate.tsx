import { Boxes, CloudDownload } from 'lucide-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { editProfile } from '../../data/commands';
import { useMay } from '../../data/held/use-may';
import { useProfile } from '../../data/profile/use-profile';
import { useKeepsStock } from '../../data/stock/use-stock';
import { hasInvoices, planLacks } from '../../ledger/plans';
import { Button } from '../../ui/controls/button';
import { EmptyState } from '../../ui/lists/empty-state';
import { Loading } from '../../ui/lists/loading';
import { NotInPlan } from '../../ui/lists/not-in-plan';
import { orToast } from '../../ui/overlays/or-toast';

/** Shows its children if the shop keeps stock, and otherwise the way to begin. */
export function StockGate({ children }: { children: ReactNode }) {
  const { t } = useTranslation();
  const [shop, may, keepsStock] = [useProfile(), useMay(), useKeepsStock()];
  if (keepsStock || !shop) return children;
  if (planLacks(shop, hasInvoices)) {
    return <NotInPlan icon={Boxes} title={t('stock.locked', { plan: t('plans.names.standard') })} />;
  }
  return (
    <EmptyState icon={Boxes} title={t('stock.off')} text={t('stock.switchHint')}>
      {may.manage && (
        <Button variant="primary" onClick={() => orToast(() => editProfile(shop, { usesStock: true }))}>
          {t('stock.switch')}
        </Button>
      )}
    </EmptyState>
  );
}

/** In place of an answer that is loading, or that is null because a first sync is under way. */
export function NotYet({ answer }: { answer: null | undefined }) {
  const { t } = useTranslation();
  if (answer === undefined) return <Loading />;
  return <EmptyState icon={CloudDownload} title={t('stock.arriving')} text={t('stock.arrivingHint')} />;
}

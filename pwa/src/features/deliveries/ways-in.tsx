// The rows that lead to deliveries from other screens. They load none of its pages.
import { House, Milk, Repeat } from 'lucide-react';
import { lazy, Suspense } from 'react';
import { useTranslation } from 'react-i18next';
import { editProfile } from '../../data/commands';
import { useUsesDeliveries, type Due } from '../../data/deliveries/use-due';
import { useMay } from '../../data/held/use-may';
import { useProfile } from '../../data/profile/use-profile';
import type { Customer } from '../../ledger/kinds/customer';
import { dotted } from '../../ledger/text';
import { Checkbox } from '../../ui/controls/field';
import { ListRow, RowGroup } from '../../ui/lists/list-row';
import { SheetRow } from '../../ui/lists/sheet-row';
import { orToast } from '../../ui/overlays/or-toast';
import { homeCountOf, lineOf, loadOf } from './day/lines';
import { missedText } from './day/missed-text';

const HomeSheet = lazy(async () => ({ default: (await import('./orders/home-sheet')).HomeSheet }));

/** On the dashboard. It stays when the day is marked, as the way to correct it. */
export function DeliveriesRow({ due: { stops, missed, complete }, today }: { due: Due; today: string }) {
  const { t } = useTranslation();
  const { write } = useMay();
  const open = stops.map((stop) => lineOf(stop, {})).filter(({ isOpen }) => isOpen && complete);
  const count = homeCountOf(open);
  const hasMarks = complete && stops.some(({ mark }) => mark);
  const load = dotted(loadOf(open)) || (hasMarks ? t('deliveries.day.marked') : undefined);
  const homes = t('deliveries.homeCount', { count });
  return (
    <ListRow
      icon={Milk}
      title={count > 0 && write ? t('deliveries.day.toDo', { homes }) : t('deliveries.title')}
      detail={missed.length > 0 ? missedText(missed, today) : load}
      to="/deliveries"
    />
  );
}

export function StandingOrdersRow({ customer }: { customer: Customer }) {
  const { t } = useTranslation();
  if (!useUsesDeliveries() || customer.kind !== 'customer' || customer.archived) return null;
  return (
    <RowGroup>
      <SheetRow icon={Repeat} title={t('deliveries.order.title')} detail={t('deliveries.hint')}>
        {(close) => (
          <Suspense>
            <HomeSheet home={customer} onClose={close} />
          </Suspense>
        )}
      </SheetRow>
    </RowGroup>
  );
}

export function DeliverySettings() {
  const { t } = useTranslation();
  const profile = useProfile();
  const isOn = useUsesDeliveries();
  if (!useMay().manage || !profile) return null;
  return (
    <RowGroup>
      <ListRow icon={Milk} title={t('deliveries.title')} detail={t('deliveries.hint')}>
        <Checkbox
          hideLabel
          label={t('deliveries.switch')}
          checked={isOn}
          onChange={(usesDeliveries) => orToast(() => editProfile(profile, { usesDeliveries }))}
        />
      </ListRow>
      {isOn && (
        <ListRow
          icon={House}
          title={t('deliveries.homes.title')}
          detail={t('deliveries.homes.hint')}
          to="/deliveries/homes"
        />
      )}
    </RowGroup>
  );
}

import { CalendarOff, HousePlus, IndianRupee, Route } from 'lucide-react';
import { useMemo, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { useOrders } from '../../../data/deliveries/use-deliveries';
import { useMay } from '../../../data/held/use-may';
import { Action, ActionRow } from '../../../ui/controls/action-row';
import { ButtonLink } from '../../../ui/controls/button';
import { Loading } from '../../../ui/lists/loading';
import { VirtualList } from '../../../ui/lists/virtual-list';
import { ToastDock } from '../../../ui/overlays/toast';
import { PageBar } from '../../../ui/page-bar';
import { useToday } from '../../../ui/use-today';
import { HomeSheet } from '../orders/home-sheet';
import { LiftRow, PauseSheet } from '../orders/pauses';
import rows from '../rows.module.css';
import { HomeRow } from './home-row';
import styles from './homes.module.css';
import { NoHomes } from './no-homes';
import { RateSheet } from './rate-sheet';
import { holidaysOf, homesOf, type Home } from './route';
import { RouteEditor } from './route-editor';

export function HomesPage() {
  const { t } = useTranslation();
  const may = useMay();
  const today = useToday();
  const orders = useOrders();
  const homes = useMemo(() => orders && homesOf(orders, today), [orders, today]);
  const [opened, setOpened] = useState<Home | 'route' | 'rate' | 'pause'>();
  const close = () => setOpened(undefined);
  const served = homes?.filter(({ isStopped }) => !isStopped) ?? [];
  const running = served.flatMap((home) => home.orders);
  const holidays = holidaysOf(served, today);

  if (opened === 'route') {
    return (
      <div className={rows.sheetOfRows}>
        <PageBar title={t('deliveries.route.title')} back="/deliveries" hideBottomBar />
        <RouteEditor homes={served} today={today} onClose={close} />
      </div>
    );
  }
  const header = may.manage && served.length > 0 && (
    <div className={styles.actions}>
      <ActionRow inline>
        <Action icon={IndianRupee} onClick={() => setOpened('rate')}>
          {t('deliveries.rate.title')}
        </Action>
        <Action icon={Route} onClick={() => setOpened('route')}>
          {t('deliveries.route.title')}
        </Action>
        <Action icon={CalendarOff} onClick={() => setOpened('pause')}>
          {t('deliveries.pause.everyone')}
        </Action>
      </ActionRow>
      {holidays.map((pauses) => (
        <LiftRow key={pauses[0]!.id} pauses={pauses} date={today} />
      ))}
    </div>
  );
  return (
    <div className={rows.sheetOfRows}>
      <PageBar title={t('deliveries.homes.short')} back="/deliveries" hideBottomBar />
      {!homes && <Loading />}
      {homes?.length === 0 && <NoHomes />}
      {homes && homes.length > 0 && (
        <>
          <VirtualList
            className={rows.list}
            label={t('deliveries.homes.title')}
            items={homes}
            header={header}
            row={(home) => (
              <>
                {home === homes[served.length] && (
                  <h2 className={`section-title ${rows.heading}`}>{t('deliveries.homes.stopped')}</h2>
                )}
                <HomeRow home={home} number={homes.indexOf(home) + 1} today={today} onClick={() => setOpened(home)} />
              </>
            )}
          />
          <ToastDock />
          {may.manage && (
            <div className={rows.footer}>
              <ButtonLink to="/deliveries/add" variant="primary" icon={HousePlus}>
                {t('deliveries.add.title')}
              </ButtonLink>
            </div>
          )}
        </>
      )}
      {opened === 'rate' && <RateSheet orders={running} today={today} onClose={close} />}
      {opened === 'pause' && (
        <PauseSheet
          title={t('deliveries.pause.everyone')}
          orders={running}
          date={today}
          onDone={close}
          onClose={close}
        />
      )}
      {typeof opened === 'object' && <HomeSheet home={opened} onClose={close} />}
    </div>
  );
}

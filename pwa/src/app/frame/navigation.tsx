import { BookOpen, ChartColumn, LayoutDashboard, Milk, Plus, ReceiptText, Settings, Store, Users } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Link, useLocation } from 'react-router-dom';
import type { User } from '../../data/account/session';
import { useMay } from '../../data/held/use-may';
import { ShopSwitcher } from '../../features/shops/shop-switcher';
import { Button } from '../../ui/controls/button';
import { Mark } from '../../ui/display/mark';
import { plainPath } from '../guard';
import { startJob } from '../jobs/job-state';
import styles from './navigation.module.css';

const ICONS = {
  dashboard: LayoutDashboard,
  customers: Users,
  deliveries: Milk,
  ledger: BookOpen,
  invoices: ReceiptText,
  reports: ChartColumn,
  settings: Settings,
  profile: Store,
};

type Place = keyof typeof ICONS;

/** The pages that have no link here, under the place that their Back leads to. */
const REACHED_FROM: Partial<Record<Place, string[]>> = {
  dashboard: ['collect', 'bills', 'cheques', 'requests', 'remarks', 'team-day'],
  customers: ['from-paper'],
  ledger: ['add-transaction'],
  invoices: ['items', 'stock', 'purchases'],
  reports: ['accountant'],
  settings: ['staff', 'import', 'activity', 'pricing', 'changepassword'],
};

function Links({ places }: { places: readonly Place[] }) {
  const { t } = useTranslation();
  const [, open = ''] = plainPath(useLocation().pathname).split('/');
  return places.map((place) => {
    const Icon = ICONS[place];
    return (
      <Link
        key={place}
        to={`/${place}`}
        aria-current={open === place ? 'page' : REACHED_FROM[place]?.includes(open) || undefined}
      >
        <span className={styles.icon}>
          <Icon size={22} />
        </span>
        {t(place === 'deliveries' ? 'deliveries.title' : `nav.${place}`)}
      </Link>
    );
  });
}

export const BOTTOM_BAR = ['dashboard', 'customers', 'settings', 'profile'] as const;
const SIDEBAR = ['dashboard', 'customers', 'deliveries', 'ledger', 'invoices', 'reports', 'settings'] as const;

const openJobs = () => startJob({ name: 'menu' });

export function Sidebar({ user }: { user: User }) {
  const { t } = useTranslation();
  const { seeTotals, write } = useMay();
  return (
    <nav className={styles.sidebar}>
      <div className={styles.shop}>
        <Mark />
        {user.shops.length > 1 ? (
          <ShopSwitcher name={user.businessName} />
        ) : (
          <span className="truncate">{user.businessName}</span>
        )}
      </div>
      {write && (
        <Button variant="primary" icon={Plus} className={styles.new} aria-haspopup="dialog" onClick={openJobs}>
          {t('jobs.new')}
        </Button>
      )}
      <Links
        places={SIDEBAR.filter(
          (place) => (place !== 'reports' || seeTotals) && (place !== 'deliveries' || user.usesDeliveries),
        )}
      />
    </nav>
  );
}

export function BottomBar() {
  const { t } = useTranslation();
  const { write } = useMay();
  return (
    <nav className={styles.bottomBar}>
      <Links places={BOTTOM_BAR.slice(0, 2)} />
      {write && (
        <button
          type="button"
          className={styles.centre}
          aria-label={t('jobs.new')}
          aria-haspopup="dialog"
          onClick={openJobs}
        >
          <Plus size={26} />
        </button>
      )}
      <Links places={BOTTOM_BAR.slice(2)} />
    </nav>
  );
}

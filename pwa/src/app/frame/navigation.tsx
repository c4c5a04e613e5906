import { BookOpen, ChartColumn, LayoutDashboard, ReceiptText, Settings, Store, Users } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { NavLink } from 'react-router-dom';
import { Mark } from '../../ui/display/mark';
import styles from './navigation.module.css';

const ICONS = {
  dashboard: LayoutDashboard,
  customers: Users,
  ledger: BookOpen,
  invoices: ReceiptText,
  reports: ChartColumn,
  settings: Settings,
  profile: Store,
};

function Links({ places }: { places: (keyof typeof ICONS)[] }) {
  const { t } = useTranslation();
  return places.map((place) => {
    const Icon = ICONS[place];
    return (
      <NavLink key={place} to={`/${place}`}>
        <span className={styles.icon}>
          <Icon size={22} />
        </span>
        {t(`nav.${place}`)}
      </NavLink>
    );
  });
}

export function Sidebar({ shopName }: { shopName: string }) {
  return (
    <nav className={styles.sidebar}>
      <p className={styles.shop}>
        <Mark />
        <span className="truncate">{shopName}</span>
      </p>
      <Links places={['dashboard', 'customers', 'ledger', 'invoices', 'reports', 'settings']} />
    </nav>
  );
}

export function BottomBar() {
  return (
    <nav className={styles.bottomBar}>
      <Links places={['dashboard', 'customers', 'settings', 'profile']} />
    </nav>
  );
}

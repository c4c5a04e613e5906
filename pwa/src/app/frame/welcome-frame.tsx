import { Languages, Smartphone, WifiOff } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { Outlet } from 'react-router-dom';
import { UpdateOffer } from '../../features/install/update-offer';
import { LanguageSwitch } from '../../features/settings/language-switch';
import { ThemeToggle } from '../../features/settings/theme-toggle';
import { Mark } from '../../ui/display/mark';
import { PlainHttpNotice } from './plain-http-notice';
import styles from './welcome-frame.module.css';

const PROMISES = [
  ['offline', WifiOff],
  ['devices', Smartphone],
  ['languages', Languages],
] as const;

/** Around the pages that come before the book: logging in, registering and naming the shop. */
export function WelcomeFrame() {
  const { t } = useTranslation();
  return (
    <div className={styles.frame}>
      <header className={styles.cover}>
        <div className={styles.name}>
          <Mark size={52} />
          <div>
            <p className={styles.product}>{t('words.product')}</p>
            <p>{t('frame.tagline')}</p>
          </div>
        </div>
        <p className={styles.headline}>{t('frame.headline')}</p>
        <ul className={styles.promises}>
          {PROMISES.map(([promise, Icon]) => (
            <li key={promise}>
              <Icon size={22} />
              {t(`frame.promises.${promise}`)}
            </li>
          ))}
        </ul>
      </header>
      <main className={styles.leaf}>
        <div className={styles.preferences}>
          <LanguageSwitch />
          <ThemeToggle />
        </div>
        <div className={styles.form}>
          <UpdateOffer />
          <Outlet />
          <PlainHttpNotice />
        </div>
      </main>
    </div>
  );
}

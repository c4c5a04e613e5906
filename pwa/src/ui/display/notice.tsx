import { Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { classNames } from '../class-names';
import styles from './notice.module.css';

interface Props {
  tone?: 'info' | 'warn' | 'error';
  icon?: LucideIcon;
  action?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Notice({ tone = 'info', icon, action, className, children }: Props) {
  const Icon = icon ?? (tone === 'info' ? Info : TriangleAlert);
  return (
    <div className={classNames(styles.notice, styles[tone], className)}>
      <div className={styles.text}>
        <Icon size={18} />
        <div>{children}</div>
      </div>
      {action && <div className={styles.action}>{action}</div>}
    </div>
  );
}

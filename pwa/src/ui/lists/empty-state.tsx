import type { LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import styles from './empty-state.module.css';

interface Props {
  icon: LucideIcon;
  title: string;
  text?: string;
  /** What to do next. */
  children?: ReactNode;
}

export function EmptyState({ icon: Icon, title, text, children }: Props) {
  return (
    <div className={styles.empty}>
      <span className={styles.icon}>
        <Icon size={30} strokeWidth={1.75} />
      </span>
      <p className={styles.title}>{title}</p>
      {text && <p className="muted">{text}</p>}
      {children && <div className={styles.actions}>{children}</div>}
    </div>
  );
}

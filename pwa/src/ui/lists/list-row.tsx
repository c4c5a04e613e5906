import { ChevronRight, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router-dom';
import styles from './list-row.module.css';

interface Props {
  icon: LucideIcon;
  title: string;
  detail?: ReactNode;
  to?: string;
  onClick?: () => void;
  /** A control at the end of a row that is not itself pressed. */
  children?: ReactNode;
}

export function ListRow({ icon: Icon, title, detail, to, onClick, children }: Props) {
  const face = (
    <>
      <span className={styles.icon}>
        <Icon size={20} />
      </span>
      <span className={styles.text}>
        <span className={styles.title}>{title}</span> {detail && <span className="muted small">{detail}</span>}
      </span>
    </>
  );
  const chevron = <ChevronRight size={18} className="muted" />;

  if (to) {
    return (
      <Link to={to} className={styles.row} onClick={onClick}>
        {face}
        {chevron}
      </Link>
    );
  }
  if (onClick) {
    return (
      <button type="button" className={styles.row} onClick={onClick}>
        {face}
        {chevron}
      </button>
    );
  }
  return (
    <div className={styles.row}>
      {face}
      {children}
    </div>
  );
}

export function RowGroup({ title, children }: { title?: string; children: ReactNode }) {
  return (
    <section className={styles.section}>
      {title && <h2 className="section-title">{title}</h2>}
      <div className={styles.group}>{children}</div>
    </section>
  );
}

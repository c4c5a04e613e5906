import type { LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import styles from './action-row.module.css';

/** Small buttons side by side, each an icon over a word. */
export function ActionRow({ children }: { children: ReactNode }) {
  return <div className={styles.row}>{children}</div>;
}

export function Action({ icon: Icon, children, ...button }: { icon: LucideIcon } & ComponentProps<'button'>) {
  return (
    <button type="button" className={styles.action} {...button}>
      <Icon size={20} />
      {children}
    </button>
  );
}

/** For addresses outside the app, such as `tel:`, `sms:` and WhatsApp. */
export function ActionAnchor({ icon: Icon, children, ...link }: { icon: LucideIcon } & ComponentProps<'a'>) {
  return (
    <a
      className={styles.action}
      target={link.href?.startsWith('http') ? '_blank' : undefined}
      rel="noreferrer"
      {...link}
    >
      <Icon size={20} />
      {children}
    </a>
  );
}

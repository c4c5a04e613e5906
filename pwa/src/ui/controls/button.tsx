import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { Link, type LinkProps } from 'react-router-dom';
import styles from './button.module.css';
import { classNames } from '../class-names';

interface Look {
  variant?: 'primary' | 'secondary' | 'quiet' | 'danger' | 'received' | 'given';
  icon?: LucideIcon;
  block?: boolean;
  className?: string;
  children?: ReactNode;
}

function styled<Props extends Look>({ variant = 'secondary', icon: Icon, block, className, children, ...rest }: Props) {
  return {
    ...rest,
    className: classNames(styles.button, styles[variant], block && styles.block, className),
    children: (
      <>
        {Icon && <Icon size={20} />}
        {children}
      </>
    ),
  };
}

/** A busy button ignores presses but is not disabled, which would throw the keyboard's focus away. */
export function Button({ busy, ...props }: Look & ComponentProps<'button'> & { busy?: boolean }) {
  if (!busy) return <button type="button" {...styled(props)} />;
  return (
    <button
      type="button"
      {...styled({ ...props, icon: props.icon && LoaderCircle })}
      aria-busy
      aria-disabled
      onClick={(event) => event.preventDefault()}
    />
  );
}

export function ButtonLink(props: Look & LinkProps) {
  return <Link {...styled(props)} />;
}

/** For addresses outside the app, such as `tel:`, `sms:` and WhatsApp. */
export function ButtonAnchor(props: Look & ComponentProps<'a'>) {
  return <a target={props.href?.startsWith('http') ? '_blank' : undefined} rel="noreferrer" {...styled(props)} />;
}

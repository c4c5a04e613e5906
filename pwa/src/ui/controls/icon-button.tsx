import type { LucideIcon } from 'lucide-react';
import type { ComponentProps } from 'react';
import { Link, type LinkProps } from 'react-router-dom';
import { classNames } from '../class-names';
import styles from './icon-button.module.css';

interface Face {
  icon: LucideIcon;
  label: string;
  className?: string;
}

function styled<Props extends Face>({ icon: Icon, label, className, ...rest }: Props) {
  return {
    ...rest,
    'aria-label': label,
    title: label,
    className: classNames(styles.button, className),
    children: <Icon size={22} />,
  };
}

export function IconButton(props: Face & ComponentProps<'button'>) {
  return <button type="button" {...styled(props)} />;
}

export function IconLink(props: Face & LinkProps) {
  return <Link {...styled(props)} />;
}

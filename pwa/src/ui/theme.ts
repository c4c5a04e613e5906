import { useEffect } from 'react';
import { create } from 'zustand';

type Theme = 'light' | 'dark';

// public/theme.js has chosen the theme before the first paint.
const root = document.documentElement;

export const useTheme = create<Theme>(() => (root.dataset.theme === 'dark' ? 'dark' : 'light'));

function paintStatusBar(token: '--surface' | '--ink') {
  const colour = getComputedStyle(root).getPropertyValue(token);
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', colour);
}

/** Keeps the phone's status bar the colour of a top bar that is ink-blue. */
export function useStatusBarInk(onInk: boolean): void {
  const theme = useTheme();
  useEffect(() => {
    if (!onInk) return;
    paintStatusBar('--ink');
    return () => paintStatusBar('--surface');
  }, [onInk, theme]);
}

export function setTheme(theme: Theme) {
  root.dataset.theme = theme;
  paintStatusBar('--surface');
  useTheme.setState(theme, true);
  localStorage.setItem('theme', theme);
}

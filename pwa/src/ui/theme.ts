import { create } from 'zustand';

export type Theme = 'light' | 'dark';

// public/theme.js has chosen the theme before the first paint.
const root = document.documentElement;

export const useTheme = create<Theme>(() => (root.dataset.theme === 'dark' ? 'dark' : 'light'));

export function setTheme(theme: Theme) {
  root.dataset.theme = theme;
  const surface = getComputedStyle(root).getPropertyValue('--surface');
  document.querySelector('meta[name="theme-color"]')?.setAttribute('content', surface);
  useTheme.setState(theme, true);
  localStorage.setItem('theme', theme);
}

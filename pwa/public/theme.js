/* global document, matchMedia */
// Blocks the first paint, so that the wrong theme never flashes. It is a file because the CSP forbids inline script.
{
  const chosen = localStorage.getItem('theme');
  const dark = chosen ? chosen === 'dark' : matchMedia('(prefers-color-scheme: dark)').matches;
  document.documentElement.dataset.theme = dark ? 'dark' : 'light';
  if (dark) document.querySelector('meta[name="theme-color"]').content = '#1c212c';
}

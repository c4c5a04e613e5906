/* global window */
// Written in ES5, so that any browser runs it. The app is built for Chrome 111, Safari 16.4 and Firefox 114. These two
// features are the nearest test of that.
if (!(window.CSS && window.CSS.supports('color', 'color-mix(in srgb, red, red)') && window.CompressionStream)) {
  window.location.replace('/old-browser.html');
}

import { existsSync } from 'node:fs';
import path from 'node:path';

function onPath(...names: string[]): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find((file) => existsSync(file));
}

/** The whole browser, which installing an app needs. With none in the setting or on PATH, Playwright looks for its own. */
export const LAUNCH_WHOLE = {
  executablePath: process.env.BAHI_CHROMIUM || onPath('chromium', 'chromium-browser', 'google-chrome'),
  args: ['--disable-gpu', '--disable-quic'],
};

/** The same engine without a window around each page, where it is installed. Tests run much quicker in it. */
export const LAUNCH = {
  ...LAUNCH_WHOLE,
  executablePath: process.env.BAHI_CHROMIUM || onPath('chromium-headless-shell') || LAUNCH_WHOLE.executablePath,
};

/** A test's page lives too briefly to repay optimising its code, or compiling any that it does not call. */
export const LAUNCH_FOR_TESTS = {
  ...LAUNCH,
  args: [...LAUNCH.args, '--js-flags=--no-maglev --no-turbofan --max-lazy'],
};

const IN_INDIA = { locale: 'en-IN', timezoneId: 'Asia/Kolkata', reducedMotion: 'reduce' } as const;

export const PHONE = { ...IN_INDIA, viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true };
export const DESKTOP = { ...IN_INDIA, viewport: { width: 1280, height: 760 }, isMobile: false, hasTouch: false };

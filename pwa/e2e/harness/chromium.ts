import { existsSync } from 'node:fs';
import path from 'node:path';

function findChromium(): string | undefined {
  const folders = (process.env.PATH ?? '').split(path.delimiter);
  return ['chromium', 'chromium-browser', 'google-chrome']
    .flatMap((name) => folders.map((folder) => path.join(folder, name)))
    .find((file) => existsSync(file));
}

/** With no Chromium in the setting or on PATH, Playwright looks for its own. */
export const LAUNCH = {
  executablePath: process.env.BAHI_CHROMIUM || findChromium(),
  args: ['--disable-gpu', '--disable-quic'],
};

const IN_INDIA = { locale: 'en-IN', timezoneId: 'Asia/Kolkata', reducedMotion: 'reduce' } as const;

export const PHONE = { ...IN_INDIA, viewport: { width: 360, height: 720 }, isMobile: true, hasTouch: true };
export const DESKTOP = { ...IN_INDIA, viewport: { width: 1280, height: 760 }, isMobile: false, hasTouch: false };

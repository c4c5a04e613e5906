import { create } from 'zustand';

type InstallPrompt = Event & { prompt(): Promise<unknown> };

/** `prompt` is the browser's own dialog, in browsers that lend it. */
export const useInstall = create<{ installed: boolean; prompt?: InstallPrompt }>(() => ({
  installed: matchMedia('(display-mode: standalone)').matches,
}));

/** Only browsers on an iPhone or iPad have this property. None of them lends a prompt. */
export const isApple = 'standalone' in navigator;
export const howToInstall = isApple ? 'install.onIphone' : 'install.byHand';

/** Call at start: the browser offers its prompt once, and early. */
export function watchForInstallPrompt() {
  addEventListener('beforeinstallprompt', (event) => {
    event.preventDefault();
    useInstall.setState({ prompt: event as InstallPrompt });
  });
  addEventListener('appinstalled', () => useInstall.setState({ installed: true, prompt: undefined }));
}

export async function install() {
  const { prompt } = useInstall.getState();
  // A prompt works only once.
  useInstall.setState({ prompt: undefined });
  await prompt?.prompt();
}

import '../ui/base.css';
import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { RouterProvider } from 'react-router-dom';
import { watchForInstallPrompt } from '../features/install/install-prompt';
import { startServiceWorker } from '../features/install/updates';
import { watchLock } from '../features/lock/lock-state';
import { followLanguage } from './follow-language';
import { createRouter } from './router';

watchForInstallPrompt();
watchLock();
const router = createRouter();

void followLanguage().then(async () => {
  createRoot(document.getElementById('app')!).render(
    <StrictMode>
      <RouterProvider router={router} />
    </StrictMode>,
  );
  void startServiceWorker();
  const { startSync } = await import('../data/start-sync');
  startSync();
});

import { useSyncExternalStore } from 'react';

/** Makes a hook that tells whether a media query matches. */
export function mediaHook(query: string): () => boolean {
  const media = matchMedia(query);

  function subscribe(onChange: () => void) {
    media.addEventListener('change', onChange);
    return () => media.removeEventListener('change', onChange);
  }

  return function useMatches() {
    return useSyncExternalStore(subscribe, () => media.matches);
  };
}

/** Whether the screen has room for the sidebar. */
export const useWide = mediaHook('(min-width: 768px)');

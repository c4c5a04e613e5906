import { useState, type ReactNode } from 'react';
import { LoadMore } from './load-more';

/** Draws `size` of its children, and as many more each time that the end comes into view. */
export function Paged({ size, children }: { size: number; children: ReactNode[] }) {
  const [shown, setShown] = useState(size);
  return (
    <>
      {children.slice(0, shown)}
      {children.length > shown && <LoadMore shown={shown} onMore={() => setShown(shown + size)} />}
    </>
  );
}

import { useState, type ComponentProps, type ReactNode } from 'react';
import { ListRow } from './list-row';

type Props = Pick<ComponentProps<typeof ListRow>, 'icon' | 'title' | 'detail'> & {
  children: (close: () => void) => ReactNode;
};

/** A row that opens the sheet which its child draws. */
export function SheetRow({ children, ...row }: Props) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <ListRow {...row} onClick={() => setOpen(true)} />
      {open && children(() => setOpen(false))}
    </>
  );
}

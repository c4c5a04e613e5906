import { type ComponentProps } from 'react';
import type { RemarkView } from '../../data/remarks/use-remarks';
import { Paged } from '../../ui/lists/paged';
import { RemarkCard } from './remark-card';

const CARDS_AT_A_TIME = 10;

type Props = Omit<ComponentProps<typeof RemarkCard>, 'remark'> & { remarks: RemarkView[] };

/** A few at a time, since each agreement's card reads its whole account. */
export function RemarkCards({ remarks, ...card }: Props) {
  return (
    <Paged size={CARDS_AT_A_TIME}>
      {remarks.map((remark) => (
        <RemarkCard key={remark.id} remark={remark} {...card} />
      ))}
    </Paged>
  );
}

import { CircleCheck, MessageCircleQuestion, TriangleAlert } from 'lucide-react';
import { useTranslation } from 'react-i18next';
import { useStands, type RemarkView } from '../../data/remarks/use-remarks';
import { fewNames } from '../../i18n/few-names';
import { remarkText } from '../../i18n/remark-words';
import { ListRow } from '../../ui/lists/list-row';

const ICONS = { question: MessageCircleQuestion, agreement: CircleCheck };

function OnlyRemark({ remark }: { remark: RemarkView }) {
  const { t } = useTranslation();
  const mark = useStands(remark) === false ? ` · ${t('remarks.changed')}` : '';
  const title = t(`remarks.rows.${remark.purpose}`, { name: remark.name });
  return (
    <ListRow
      icon={mark ? TriangleAlert : ICONS[remark.purpose]}
      title={title}
      detail={remarkText(remark, remark.party) + mark}
      to="/remarks"
    />
  );
}

/** For the dashboard: what has come by the links, until it is dealt with. */
export function RemarkRows({ remarks }: { remarks: RemarkView[] }) {
  const { t } = useTranslation();
  return (['question', 'agreement'] as const).map((purpose) => {
    const waiting = remarks.filter((remark) => remark.purpose === purpose && !remark.handled);
    const [first] = waiting;
    if (!first) return null;
    if (waiting.length === 1) return <OnlyRemark key={purpose} remark={first} />;
    const names = [...new Set(waiting.map(({ name }) => name))];
    const title = t(`remarks.rows.${purpose}s`, { number: waiting.length });
    const detail = fewNames(names);
    return <ListRow key={purpose} icon={ICONS[purpose]} title={title} detail={detail} to="/remarks" />;
  });
}

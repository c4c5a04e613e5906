import { useTranslation } from 'react-i18next';
import type { AttentionItem } from '../../data/attention/use-attention';
import { Notice } from '../../ui/display/notice';

/** It has no answer: the rows go by themselves once the server can take them. */
export function HeldCard({ item }: { item: AttentionItem }) {
  const { t } = useTranslation();
  return (
    <article className="card stack">
      <h3>{t('attention.held.title', { count: item.parts.length })}</h3>
      <Notice tone="warn">{t('attention.held.why')}</Notice>
      <p>{t('attention.held.advice')}</p>
    </article>
  );
}

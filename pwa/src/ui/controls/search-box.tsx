import { Search, X } from 'lucide-react';
import { useRef, type ComponentProps } from 'react';
import { useTranslation } from 'react-i18next';
import { IconButton } from './icon-button';
import styles from './search-box.module.css';

type Props = Omit<ComponentProps<'input'>, 'onChange'> & {
  value: string;
  onChange: (query: string) => void;
  onEnter?: () => void;
};

/** Its children are buttons, drawn inside the box after the text. */
export function SearchBox({ onChange, onEnter, children, ...input }: Props) {
  const { t } = useTranslation();
  const ref = useRef<HTMLInputElement>(null);

  function clear() {
    onChange('');
    ref.current?.focus();
  }

  return (
    <div className={styles.box}>
      <Search size={20} />
      <input
        ref={ref}
        type="search"
        aria-label={t('words.search')}
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => onChange(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.nativeEvent.isComposing || !onEnter) return;
          event.preventDefault();
          onEnter();
        }}
        {...input}
      />
      {input.value && <IconButton icon={X} label={t('lists.clear')} onClick={clear} />}
      {children}
    </div>
  );
}

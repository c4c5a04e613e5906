import type { TFunction } from 'i18next';

const GROUPS = [
  [10_000_000, 'crore'],
  [100_000, 'lakh'],
  [1000, 'thousand'],
  [100, 'hundred'],
] as const;

function spell(t: TFunction, count: number): string {
  const group = GROUPS.find(([size]) => count >= size);
  // In Hindi and Punjabi no rule makes the words below a hundred, so each language lists them all.
  if (!group) return t('numbers.belowHundred').split(',')[count] ?? '';
  const [size, name] = group;
  const rest = count % size;
  return [spell(t, (count - rest) / size), t(`numbers.${name}`), rest > 0 && spell(t, rest)].filter(Boolean).join(' ');
}

/** As it is written on a bill or a cheque, in lakhs and crores. */
export function amountInWords(t: TFunction, amountPaise: number): string {
  const paise = amountPaise % 100;
  const rupees = (amountPaise - paise) / 100;
  const parts = [
    (rupees > 0 || paise === 0) &&
      t(rupees === 1 ? 'numbers.oneRupee' : 'numbers.rupees', { number: spell(t, rupees) }),
    paise > 0 && t(paise === 1 ? 'numbers.onePaisa' : 'numbers.paise', { number: spell(t, paise) }),
  ];
  return t('numbers.only', { amount: parts.filter(Boolean).join(` ${t('numbers.and')} `) });
}

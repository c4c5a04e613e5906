import type { Language } from '../ledger/kinds/rows';
import { ENGLISH, HINDI, PUNJABI } from './number-words';

const GROUPS = [10_000_000, 100_000, 1000, 100];

const WORDS = {
  en: {
    numbers: ENGLISH,
    groups: ['Crore', 'Lakh', 'Thousand', 'Hundred'],
    rupee: ['Rupee', 'Rupees'],
    paisa: ['Paisa', 'Paise'],
    and: 'and',
  },
  hi: {
    numbers: HINDI,
    groups: ['करोड़', 'लाख', 'हज़ार', 'सौ'],
    rupee: ['रुपया', 'रुपये'],
    paisa: ['पैसा', 'पैसे'],
    and: 'और',
  },
  pa: { numbers: PUNJABI, groups: ['ਕਰੋੜ', 'ਲੱਖ', 'ਹਜ਼ਾਰ', 'ਸੌ'], rupee: ['ਰੁਪਇਆ', 'ਰੁਪਏ'], paisa: ['ਪੈਸਾ', 'ਪੈਸੇ'], and: 'ਅਤੇ' },
};

function spell(count: number, language: Language): string {
  const { numbers, groups } = WORDS[language];
  const place = GROUPS.findIndex((size) => count >= size);
  const size = GROUPS[place];
  if (!size) return numbers[count] ?? '';
  const rest = count % size;
  return [spell((count - rest) / size, language), groups[place], rest > 0 && spell(rest, language)]
    .filter(Boolean)
    .join(' ');
}

/** As it is written on a bill or a cheque, in lakhs and crores. */
export function amountInWords(amountPaise: number, language: Language): string {
  const words = WORDS[language];
  const paise = amountPaise % 100;
  const rupees = (amountPaise - paise) / 100;
  const whole = [spell(rupees, language), words.rupee[rupees === 1 ? 0 : 1]];
  const parts = [
    (rupees > 0 || paise === 0) && (language === 'en' ? whole.reverse() : whole).join(' '),
    paise > 0 && `${spell(paise, language)} ${words.paisa[paise === 1 ? 0 : 1]}`,
  ];
  const amount = parts.filter(Boolean).join(` ${words.and} `);
  return { en: `${amount} Only`, hi: `${amount} मात्र`, pa: `ਸਿਰਫ਼ ${amount}` }[language];
}

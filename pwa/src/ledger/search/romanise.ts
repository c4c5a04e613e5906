// A word of an Indian script in Latin letters. Every script's block mirrors Devanagari's, so one set of tables serves all.
import { SCRIPTS, type Script } from '../scripts';
import { romaniseUrdu } from './urdu';

function table(spellings: string): Map<string, string> {
  const pairs = spellings.split(' ').map((pair) => pair.split(':'));
  return new Map(pairs.flatMap(([letters = '', sound = '']) => [...letters].map((letter) => [letter, sound] as const)));
}

/** A capital is a letter with two sounds: Tamil has one for k and g, and Bengali and Odia one for b and v. */
const CONSONANTS = table(
  'कख:k गघ:g ङञणन\u0929:n चछ:ch जझ:j टठतथ:t डढदध:d पफ:p बभ:b म:m य\u095f:y र\u0931\u095c:r लळ\u0934:l व:v शषस:s ह:h ' +
    'க:K ச:S டத:T ப:P বভବଭ:B ৰ:r ৱୱ:v',
);
const VOWEL_SIGNS = table('ा:a िी:i ुू:u ृ:ri ॅॆेै:e ॉॊोौ\u0957:o ्:');
const OTHER_LETTERS = table('अआ:a इई:i उऊ:u ऋ:ri ऎएऐऍ\u0972:e ऒओऔऑ:o ँं:N');

type Rule = [written: RegExp, said: string];

/** Where a script is not read letter by letter. What holds only `sometimes` makes a second reading. */
const HABITS: Partial<Record<Script, { always?: Rule[]; sometimes?: Rule[]; saysO?: true }>> = {
  Devanagari: { sometimes: [[/ज्ञ/g, 'द्न्य']] },
  Gurmukhi: {
    always: [
      [/ੰ/g, 'ਂ'],
      [/ੱ/g, ''],
    ],
  },
  Bengali: {
    sometimes: [
      [/(?<!্)য(?!়)/g, 'জ'],
      [/্য(?=া)|ঁ/g, ''],
    ],
    saysO: true,
  },
  Gujarati: {
    sometimes: [
      [/જ્ઞ/g, 'ગ્ન'],
      [/ં$/g, ''],
    ],
  },
  Oriya: { sometimes: [[/ଯ/g, 'ଜ']], saysO: true },
  Tamil: {
    always: [
      [/ற்ற/g, 'ட்ர'],
      [/ன்ற/g, 'ன்ட்ர'],
    ],
    sometimes: [
      [/ழ/g, 'ஜ'],
      [/ஞ்ச/g, 'ஞ்ஜ'],
      [/^ஞ/g, 'க்ந'],
      [/ட்ச(ு(?=ம))?/g, 'க்ஷ'],
      // Tamil parts two consonants with a vowel, and puts one before an r or an l: பிரியா is Priya, and இராமன் Raman.
      [/(?<=[கதப])ி(?=ர)/g, '்'],
      [/^இ(?=[ரல])|(?<=ழ்|ஜ்)ச்/g, ''],
    ],
  },
  Telugu: { always: [[/ం(?![క-న])/g, 'మ్']] },
  Kannada: { always: [[/ಂ(?![ಕ-ನ])/g, 'ಮ್']] },
  Malayalam: {
    always: [
      [/ം(?![ക-ന])/g, 'മ്'],
      [/റ്റ/g, 'ട്ട'],
      [/ന്റ/g, 'ന്ട'],
      [/ങ്ങ/g, 'ങ്ഗ'],
      [/ഞ്ഞ/g, 'ഞ്ജ'],
    ],
    sometimes: [
      [/ഴ/g, 'ജ'],
      [/(?<!ട്)ട(?!്ട)/g, 'ഡ'],
      [/(?<=[കചടതപറ])്$/g, 'ു'],
    ],
  },
};

/** In any script: ड़ is r or d, कृष्ण is also Krushna, and राव is Rao. */
const SOMETIMES: Rule[] = [
  [/\u095c/g, 'ड'],
  [/ृ/g, '्रु'],
  [/ऋ/g, 'रु'],
  [/ाव[ु्]?$/g, 'ाओ'],
];

const apply = (word: string, rules: Rule[] = []) => rules.reduce((text, [from, to]) => text.replace(from, to), word);

/** The word is decomposed, so a vowel sign may come in two parts. */
function asDevanagari(word: string): string {
  return word
    .replace(/[\u0980-\u0d7f]/g, (letter) =>
      CONSONANTS.has(letter) ? letter : String.fromCharCode(0x900 + (letter.charCodeAt(0) & 0x7f)),
    )
    .replace(/[ॆे][ाू\u0957]/g, 'ो')
    .replace(/[डढ]\u093c/g, '\u095c')
    .replace(/[\u093c\u0903\u0955\u0956]/g, '')
    .replaceAll('ज्ञ', 'ग्य')
    .replaceAll('ंह', 'ंघ');
}

/** `vowel` is the one that a consonant has when no other is written. */
function spell(word: string, vowel: string, firstVowel = vowel): string {
  let roman = '';
  for (let at = 0; at < word.length; at++) {
    const [letter, next] = [word[at]!, word[at + 1]];
    const consonant = CONSONANTS.get(letter);
    if (consonant === undefined) roman += VOWEL_SIGNS.get(letter) ?? OTHER_LETTERS.get(letter) ?? letter;
    else roman += next === undefined || VOWEL_SIGNS.has(next) ? consonant : consonant + (at === 0 ? firstVowel : vowel);
  }
  return roman.replace(/N(?=[pbBm])/g, 'm').replaceAll('N', 'n');
}

/** The script of a text's first Indian letter. Their blocks follow one another in the order of `SCRIPTS`. */
export function scriptOf(text: string): Script | undefined {
  const at = text.search(/[\u0900-\u0d7f]/);
  return at < 0 ? undefined : SCRIPTS[(text.charCodeAt(at) - 0x900) >> 7];
}

/** Each reading of a word, with a space between them. */
export function romanise(word: string): string {
  const script = scriptOf(word);
  if (!script) return romaniseUrdu(word);
  const { always, sometimes, saysO } = HABITS[script] ?? {};
  const written = apply(word, always);
  const [usual, varied] = [asDevanagari(written), apply(written, sometimes)];
  const other = apply(varied === written ? usual : asDevanagari(varied), SOMETIMES);
  const withA = spell(usual, 'a') + (other === usual ? '' : ` ${spell(other, 'a')}`);
  // Often only the first is written as an o, as in Mondal and Mohanty.
  return saysO ? `${withA} ${spell(other, 'a', 'o')} ${spell(other, 'o')}` : withA;
}

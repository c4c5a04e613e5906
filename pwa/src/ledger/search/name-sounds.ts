// A name is spelt many ways in Latin letters, and differently again in Devanagari and Gurmukhi. These keys keep only
// what the spellings agree on. Each step looks at most a letter ahead, so that a half-typed name has a key too.

function table(spellings: string): Map<string, string> {
  const pairs = spellings.split(' ').map((pair) => pair.split(':'));
  return new Map(pairs.flatMap(([letters = '', sound = '']) => [...letters].map((letter) => [letter, sound] as const)));
}

const CONSONANTS = table('कख:k गघ:g ङञणन:n चछ:ch जझ:j टठतथ:t डढदध:d पफ:p बभ:b म:m य:y र:r लळ:l व:v शषस:s ह:h \u095c:R');
const VOWEL_SIGNS = table('ा:a िी:i ुू:u ृ:ri ॅेै:e ॉोौ:o ्:');
const OTHER_LETTERS = table('अआ:a इई:i उऊ:u ऋ:ri एऐऍ:e ओऔऑ:o ँं:N');

/** Gurmukhi's block mirrors Devanagari's, so one set of tables serves both. */
function asDevanagari(word: string): string {
  return word
    .replaceAll('ੰ', 'ਂ')
    .replace(/[\u0a01-\u0a5e]/g, (letter) => String.fromCharCode(letter.charCodeAt(0) - 0x100))
    .replace(/[डढ]\u093c/g, '\u095c')
    .replace(/[\u093c\u0a71\u0903]/g, '');
}

/** In Latin letters. It returns two spellings, with a space between, when ड़ may be written r or d. */
function romanise(word: string): string {
  const letters = [...asDevanagari(word).replaceAll('ज्ञ', 'ग्य').replaceAll('ंह', 'ंघ')];
  const sounds = letters.map((letter, at) => {
    const consonant = CONSONANTS.get(letter);
    if (consonant === undefined) return VOWEL_SIGNS.get(letter) ?? OTHER_LETTERS.get(letter) ?? letter;
    const next = letters[at + 1];
    return next === undefined || VOWEL_SIGNS.has(next) ? consonant : `${consonant}a`;
  });
  const roman = sounds
    .join('')
    .replace(/N(?=[pbm])/g, 'm')
    .replaceAll('N', 'n');
  return roman.includes('R') ? `${roman.replaceAll('R', 'r')} ${roman.replaceAll('R', 'd')}` : roman;
}

const SAME_SOUND: [RegExp, string][] = [
  [/c(?=[ei])/g, 's'],
  [/c(?!c?h)|q/g, 'k'],
  [/x/g, 'ks'],
  [/f/g, 'p'],
  [/z/g, 'j'],
  [/w/g, 'v'],
  [/([kgcjtdpbs])h+/g, '$1'],
  [/(?<=\S)y|e/g, 'i'],
  [/o/g, 'u'],
  [/([^\d\s])\1+/g, '$1'],
  // The Indic scripts leave a short a unwritten, and Latin spellings add and drop it freely.
  [/(?<=\S)a|a(?=[iu])/g, ''],
  [/([iu])\1+/g, '$1'],
];

/** Letters that may stand for less than they seem: the e of Verma and Ahmed is a short a, and Jyoti is also Joti. */
const SLURRED = /e(?=[rh](?![aeiou]))|(?<=m)e(?=d)|(?<=[jgkp]a?)y(?=[ou])/g;
const SLURRED_WORD = new RegExp(`(?<!\\S)\\S*(?:${SLURRED.source})\\S*`, 'g');

const withBothReadings = (word: string) => `${word} ${word.replace(SLURRED, 'a')}`;

/**
 * Lower-case words as they sound: रमेश, ਰਮੇਸ਼ and ramesh are all `rmis`. A word with two readings gives both. White
 * space is kept, so a whole book's names can go through in one call, several times quicker than a call for each.
 */
export function soundsOf(words: string): string {
  const roman = words.replace(/(?<!\S)[!-~]*[^\s!-~]\S*/g, romanise).replace(SLURRED_WORD, withBothReadings);
  return SAME_SOUND.reduce((sounds, [from, to]) => sounds.replace(from, to), roman);
}

/**
 * Last letters whose sound the next keystroke may change: the c of Chand and Prince, the dot of संपत, the ड of अरोड़ा.
 */
const UNFINISHED: [RegExp, string][] = [
  [/c$/, 'ch'],
  [/c$/, 's'],
  [/[ंੰ]$/, 'म्'],
  [/[डਡ]$/, 'र'],
];

export function soundsOfHalfTyped(word: string): string[] {
  const readings = new Set([word, ...UNFINISHED.map(([ending, finished]) => word.replace(ending, finished))]);
  return soundsOf([...readings].join(' '))
    .split(' ')
    .filter(Boolean);
}

/** Looser still, for Verma and वर्मा, or Ranbir and Ranveer: the first sound, then consonants alone. */
export function skeletonOf(sounds: string): string {
  return sounds
    .replace(/(?<!\S)[iu]/g, 'a')
    .replace(/(?<=\S)[iuh]/g, '')
    .replaceAll('v', 'b')
    .replace(/([^\d\s])\1+/g, '$1');
}

// An Urdu word in Latin letters. The script leaves short vowels unwritten, so a word has several readings.

/** With the forms that an Arabic keyboard gives. The w is a v or a vowel, and the y a y or a vowel. */
const LETTERS = new Map(
  'اع:a ب:b پف:p تٹط:t ثسشص:s جذزژضظ:j چ:c حہهۃة:h خقکك:k دڈ:d رڑ:r غگ:g ل:l م:m نں:n و:w یيىے:y'
    .split(' ')
    .flatMap((group) => [...group.slice(0, -2)].map((letter) => [letter, group.at(-1)!] as const)),
);

const URDU = /[\u0600-\u06ff]/g;

/** Each reading, with a space between them. Any other word stays as it is. */
export function romaniseUrdu(word: string): string {
  const written = word.replace(URDU, (letter) => LETTERS.get(letter) ?? '');
  if (written === word) return word;
  const spelt = written
    // The h that ends فاطمہ is an a.
    .replace(/(?<=[^a])h$/, 'a')
    .replace(/^w|(?<=.a)w|w(?=[ay])/g, 'v')
    .replace(/[b-v](?=[b-v])/g, '$&a')
    .replaceAll('c', 'ch');
  // The first vowel tells most: عمران is Imran, and حسین Husain.
  const starts = ['a', 'i', 'u'].map((vowel) => (/^[^wy][^awy]/.test(written) ? spelt.replace('a', vowel) : spelt));
  // The w of نور is a vowel, and that of انور is not.
  const readings = starts.flatMap((start) => [start.replaceAll('w', 'u'), start.replaceAll('w', 'av')]);
  return [...new Set(readings)].join(' ');
}

// Who may be in the book twice. Namesakes exist and families share phones, so the answer is only ever a warning.
import { getOrAdd } from '../maps';
import { soundsOf } from '../search/name-sounds';
import { dialNumber, phoneNumbers } from './phone';
import { wordsOf } from '../search/search';

type Person = { id?: string; name: string; phone: string; mergedInto?: string };

export type Double<T> = { person: T; sameName: boolean; samePhone: boolean };

const COURTESIES = new Set(
  wordsOf(`ji jee mr mrs smt sh shri sri sahib saab thiru tmt garu जी श्री श्रीमती साहब साहेब सौ ਜੀ ਸ੍ਰੀ ਸ਼੍ਰੀ ਸਾਹਿਬ শ্রী শ্রীমতী
    શ્રી શ્રીમતી ଶ୍ରୀ ଶ୍ରୀମତୀ திரு திருமதி శ్రీ శ్రీమతి గారు ಶ್ರೀ ಶ್ರೀಮತಿ ശ്രീ ശ്രീമതി`).split(/\s/),
);

/** The readings of a long name multiply. */
const MAX_WAYS = 32;

/** A name as it sounds, whatever its script, its spaces and the order of its words. */
function nameKeys(name: string, heard: Map<string, string[]>): string[] {
  const all = wordsOf(name).match(/\S+/g) ?? [];
  if (all.length === 0) return name.trim() ? [name.trim()] : [];
  const words = all.every((word) => COURTESIES.has(word)) ? all : all.filter((word) => !COURTESIES.has(word));
  const readings = words.map((word) =>
    getOrAdd(heard, word, () => [...new Set(soundsOf(word).toLowerCase().replaceAll('v', 'b').split(' '))]),
  );
  // Each word is read in its own way: সৌরভ মণ্ডল is Sourav with an a, and Mondal with an o.
  let ways: string[][] = [[]];
  for (const sounds of readings) {
    ways = sounds.flatMap((sound) => ways.map((way) => [...way, sound])).slice(0, MAX_WAYS);
  }
  return ways.flatMap((sounds) => [sounds.join(''), sounds.toSorted().join(' ')]);
}

const phoneKeys = (phone: string) => phoneNumbers(phone).map(dialNumber);

/** The index is made when it is first asked for something, so that an empty form opens at once. */
function indexBy<T>(people: readonly T[], keysOf: (person: T) => string[]): (keys: string[]) => Set<T> {
  let index: Map<string, T[]> | undefined;
  function make() {
    const made = new Map<string, T[]>();
    for (const person of people) for (const key of new Set(keysOf(person))) getOrAdd(made, key, () => []).push(person);
    return made;
  }
  return (keys) => new Set(keys.flatMap((key) => (index ??= make()).get(key) ?? []));
}

/** `likelyDoubles` for many questions about one list, which it goes through only once. */
export function doublesFinder<T extends Person>(people: readonly T[]): (person: Person) => Double<T>[] {
  const unmerged = people.filter(({ mergedInto }) => !mergedInto);
  // Most words of a name are in many others.
  const heard = new Map<string, string[]>();
  const byName = indexBy(unmerged, ({ name }) => nameKeys(name, heard));
  const byPhone = indexBy(unmerged, ({ phone }) => phoneKeys(phone));
  return ({ id, name, phone }) => {
    const [named, phoned] = [byName(nameKeys(name, heard)), byPhone(phoneKeys(phone))];
    return [...new Set([...named, ...phoned])]
      .filter((person) => id === undefined || person.id !== id)
      .map((person) => ({ person, sameName: named.has(person), samePhone: phoned.has(person) }))
      .sort((a, b) => Number(b.sameName && b.samePhone) - Number(a.sameName && a.samePhone));
  };
}

/** Those of `people` who may be this person: by name and phone first, then by name, then by phone. */
export function likelyDoubles<T extends Person>(person: Person, people: readonly T[]): Double<T>[] {
  return doublesFinder(people)(person);
}

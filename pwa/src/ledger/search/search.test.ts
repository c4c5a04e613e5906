import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { SPELLINGS_BY_SCRIPT } from '../testing/spellings';
import { searchPeople, textFinder, wordFinders, wordsOf } from './search';

const SPELLINGS = `
  Ramesh रमेश ਰਮੇਸ਼
  Gurpreet Gurprit गुरप्रीत ਗੁਰਪ੍ਰੀਤ
  Singh सिंह ਸਿੰਘ
  Kaur कौर ਕੌਰ
  Lakshmi Laxmi लक्ष्मी ਲਕਸ਼ਮੀ
  Pooja Puja पूजा ਪੂਜਾ
  Harjinder Harjindar हरजिंदर हरजिन्दर ਹਰਜਿੰਦਰ
  Balwinder Balvinder बलविंदर ਬਲਵਿੰਦਰ
  Sukhwinder सुखविंदर ਸੁਖਵਿੰਦਰ
  Krishna कृष्णा ਕ੍ਰਿਸ਼ਨਾ
  Mohammad Mohammed Muhammad मोहम्मद ਮੁਹੰਮਦ
  Farhan फ़रहान फरहान ਫ਼ਰਹਾਨ
  Zoya ज़ोया ਜ਼ੋਇਆ
  Vijay विजय ਵਿਜੇ ਵਿਜੈ
  Sanjay संजय ਸੰਜੇ
  Amrit अमृत ਅੰਮ੍ਰਿਤ
  Sampat संपत सम्पत ਸੰਪਤ
  Chaudhary Choudhary Chaudhari चौधरी ਚੌਧਰੀ
  Arora अरोड़ा ਅਰੋੜਾ
  Verma Varma वर्मा ਵਰਮਾ
  Sharma शर्मा ਸ਼ਰਮਾ
  Prince प्रिंस ਪ੍ਰਿੰਸ
  Gyan Gian ਗਿਆਨ
  Deepak Dipak दीपक ਦੀਪਕ
  Aarti Arti आरती ਆਰਤੀ
  Ishwar Eshwar ईश्वर ਈਸ਼ਵਰ
  Om ओम ਓਮ
  Yadav यादव ਯਾਦਵ
  Shyam श्याम ਸ਼ਿਆਮ
  Priya प्रिया ਪ੍ਰਿਆ
  Mahesh महेश ਮਹੇਸ਼
  Mamta ममता ਮਮਤਾ
  Sidhu Siddhu सिद्धू ਸਿੱਧੂ
  Gill गिल ਗਿੱਲ
  Bunty बंटी ਬੰਟੀ
  Ranbir Ranveer रणवीर ਰਣਬੀਰ
  Rehman Rahman रहमान ਰਹਿਮਾਨ
  Iqbal इक़बाल ਇਕਬਾਲ
  Chhotu छोटू ਛੋਟੂ
  Vicky विक्की ਵਿੱਕੀ
  Agarwal Aggarwal Agrawal अग्रवाल ਅਗਰਵਾਲ
  Jyoti ज्योति ਜਯੋਤੀ ਜੋਤੀ
  Vinod विनोद बिनोद
  Khan ख़ान खान ਖਾਂ`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));

const find = (names, query) =>
  searchPeople(
    names.map((name) => ({ name, phone: '' })),
    query,
  ).map(({ name }) => name);

test.each(SPELLINGS.map((spellings) => [spellings]))('each of %j finds the others, letter by letter', (spellings) => {
  for (const typed of spellings) {
    for (const stored of spellings) {
      for (let length = 1; length <= typed.length; length++) {
        expect(find([stored], typed.slice(0, length)), typed.slice(0, length)).toEqual([stored]);
      }
    }
  }
});

test('in a book of all these names, a Latin spelling puts the right one first and brings at most one stranger', () => {
  const book = SPELLINGS.map((spellings) => spellings.at(-1));
  for (const spellings of SPELLINGS) {
    const found = find(book, spellings[0]);
    expect(found[0], spellings[0]).toBe(spellings.at(-1));
    expect(found.length, `${spellings[0]}: ${found}`).toBeLessThanOrEqual(2);
  }
});

test('a spelling that is in the book hides none of the others', () => {
  for (const spellings of SPELLINGS) {
    for (const typed of spellings) expect(find(spellings, typed).sort(), typed).toEqual(spellings.toSorted());
  }
});

test('the start of a phone is found with its 0 or +91, and no match runs from one number into the next', () => {
  const people = [{ name: 'Asha', phone: '9111100002 / 9000000005' }];
  const queries = ['091111', '+91 91111', '91111', '0900000', '09000000005', '00029'];
  expect(queries.map((query) => searchPeople(people, query).length)).toEqual([1, 1, 1, 1, 1, 0]);
});

test('a number written as an ending is found, and a name with a number tells namesakes apart', () => {
  const people = [
    { name: 'ਗੁਰਪ੍ਰੀਤ ਕੌਰ', phone: '9000000014/15' },
    { name: 'Gurpreet Kaur', phone: '9111100002' },
  ];
  const found = (query) => searchPeople(people, query).map((person) => people.indexOf(person));
  expect(['9000000015', 'kaur 9000', '0002 kaur', 'singh 9000'].map(found)).toEqual([[0], [0], [1], []]);
});

test('names that only look alike are left out', () => {
  expect(find(['Ashok', 'Usha', 'आशा रानी', 'Asha'], 'asha')).toEqual(['Asha', 'आशा रानी']);
  expect(find(['Rakesh', 'Suresh', 'रमेश', 'Ram Singh'], 'ramesh')).toEqual(['रमेश']);
});

test('words are found in any order, joined, or inside a name', () => {
  const book = ['राम कुमार', 'ਗੁਰਪ੍ਰੀਤ ਕੌਰ', 'Meena Devi'];
  expect(find(book, 'kumar ram')).toEqual(['राम कुमार']);
  expect(find(book, 'ramkumar')).toEqual(['राम कुमार']);
  expect(find(book, 'preet')).toEqual(['ਗੁਰਪ੍ਰੀਤ ਕੌਰ']);
  expect(find(book, 'meena kaur')).toEqual([]);
});

test('ज्ञ is found as it is said, and ड़ as either r or d', () => {
  expect(['gaud', 'gaur'].flatMap((query) => find(['गौड़'], query))).toHaveLength(2);
  expect(find(['ज्ञान चंद'], 'gyan')).toHaveLength(1);
});

test('both encodings of a dotted letter are one letter', () => {
  expect(find(['\u095bोया'], 'ज\u093cोया')).toHaveLength(1);
});

test('numbers in names are matched exactly, and punctuation alone finds only itself', () => {
  expect(find(['Shop 1', 'Shop 11', 'Shop 12'], 'shop 11')).toEqual(['Shop 11']);
  expect(find(['A & B', 'Asha'], '&')).toEqual(['A & B']);
});

test.each(['00042', '90000 00042', '+91 90000 00042', '09000000042', '०००४२', '੪੨'])('%s finds a phone', (query) => {
  const people = [
    { name: 'Asha', phone: '90000-00042' },
    { name: 'Meena', phone: '9000000001' },
  ];
  expect(searchPeople(people, query)).toEqual([people[0]]);
});

test('a note is found across scripts', () => {
  expect(['चीनी 2 kg', 'Chini', 'Atta'].map(textFinder('cheeni'))).toEqual([true, true, false]);
});

test('names that are sounded out together are found as each is alone, whatever lies at their ends', async () => {
  const part = fc.constantFrom(...SPELLINGS.flat(), ...' \n\r\t\u2028\u200d-’ay1é', 'गौड़');
  const name = fc.array(part, { maxLength: 4 }).map((parts) => parts.join(''));
  const names = fc.sample(name, { seed: 1, numRuns: 500 });
  vi.resetModules();
  const [alone, together] = [{ textFinder }, await import('./search')];
  together.cacheSoundKeys(names);
  for (const query of ['a', 'y', '1', 'gaud', 'iswar', ...SPELLINGS.map(([first]) => first)]) {
    expect(names.filter(together.textFinder(query)), query).toEqual(names.filter(alone.textFinder(query)));
  }
});

/** No rule gives these, in one direction or in either. */
const IRREGULAR = ['Roy', 'sakkarai', 'Mathew', 'George', 'Rushikesh'];

test.for(SPELLINGS_BY_SCRIPT)('$script names and goods are found both ways, among few strangers', ({ words }) => {
  const book = words.map(({ own }) => own);
  const pairs = words.flatMap(({ own, latin }) => latin.map((typed) => [own, typed]));
  const missed = pairs.filter(([own, typed]) => !find(book, typed).includes(own) || find([typed], own).length === 0);
  expect(missed.filter(([, typed]) => !IRREGULAR.includes(typed))).toEqual([]);
  const strangers = pairs.flatMap(([own, typed]) => find(book, typed).filter((name) => name !== own));
  expect(strangers.length, `${strangers}`).toBeLessThan(pairs.length / 8);
});

test('a name is found from one Indian script in another', () => {
  const book = ['लक्ष्मी', 'লক্ষ্মী', 'లక్ష్మి', 'ಲಕ್ಷ್ಮಿ', 'லட்சுமி', 'ലക്ഷ്മി'];
  for (const typed of book) expect(find(book, typed), typed).toHaveLength(book.length);
});

test.for([
  ['രാജൻ', 'രാജന്\u200d'],
  ['ആന്റണി', 'ആൻ്റണി'],
  ['বিশ্বজিৎ', 'বিশ্বজিত্\u200d'],
  ['রা\u09df', 'রায\u09bc'],
  ['ప్రసాద్\u200cరావు', 'ప్రసాద్రావు'],
  ['க\u0bcbபி', 'க\u0bc7\u0bbeபி'],
  ['ಸ\u0ccbಮ', 'ಸ\u0cc6\u0cc2\u0cd5ಮ'],
  ['দোকান ১২', 'দোকান 12'],
])('%s is one word however it was typed', ([one, other]) => {
  expect(wordsOf(one)).toBe(wordsOf(other));
});

test("Tamil's one letter for k and g does not make them one in other scripts", () => {
  expect(find(['Kopal', 'कोपाल', 'கோபால்'], 'gopal')).toEqual(['கோபால்']);
  expect(find(['குமார்', 'हरि'], 'h')).toEqual(['हरि']);
});

test('the ledger finds a note across scripts', () => {
  expect(['பருப்பு 2 kg', 'அரிசி'].map(wordFinders('paruppu')[0])).toEqual([true, false]);
  expect(['Biscuit', 'chini'].map(wordFinders('চিনি')[0])).toEqual([false, true]);
});

const URDU =
  `محمد Mohammad Muhammad मोहम्मद; سلیم Salim Saleem সেলিম; خان Khan; عمران Imran; علی Ali; احمد Ahmed Ahmad; یوسف Yusuf;
  فاطمہ Fatima; عائشہ Ayesha; حسین Hussain; جاوید Javed; نور Noor; انور Anwar; رضوان Rizwan; پروین Parveen; شیخ Sheikh;
  رحمان Rahman রহমান; اقبال Iqbal; خالد Khalid; وسیم Wasim; ظہیر Zaheer; چاند Chand; بھائی Bhai; آصف Asif; شاہ Shah;
  عبدل Abdul; انصاری Ansari; قریشی Qureshi; نسرین Nasreen; بیگم Begum; چینی chini; چاول chawal`
    .split(';')
    .map((line) => line.trim().split(' '));

test('Urdu names are found both ways, among few strangers', () => {
  const book = URDU.map(([own]) => own);
  const pairs = URDU.flatMap(([own, ...others]) => others.map((typed) => [own, typed]));
  const missed = pairs.filter(([own, typed]) => !find(book, typed).includes(own) || find([typed], own).length === 0);
  expect(missed).toEqual([]);
  const strangers = pairs.flatMap(([own, typed]) => find(book, typed).filter((name) => name !== own));
  expect(strangers.length, `${strangers}`).toBeLessThan(pairs.length / 8);
});

test('an Urdu name is found beside its Latin namesake, and from an Arabic keyboard', () => {
  expect(find(['محمد سلیم', 'Mohammad Ali', 'Mohan'], 'mohammad')).toEqual(['Mohammad Ali', 'محمد سلیم']);
  expect(find(['کریم', 'سلیم'], 'كريم')).toEqual(['کریم']);
});

import 'fake-indexeddb/auto';
import { beforeEach, expect, test, vi } from 'vitest';

const stored = new Map();
vi.stubGlobal('localStorage', {
  getItem: (key) => stored.get(key) ?? null,
  setItem: (key, value) => stored.set(key, value),
  removeItem: (key) => stored.delete(key),
});
vi.stubGlobal('window', new EventTarget());
vi.stubGlobal('navigator', { onLine: true });
const { changePassword, login } = await import('./account');
const { listDevices } = await import('../people/devices');
const { updateSession, useSession } = await import('./session');
const { logout } = await import('./logout');
const { sendEndedSignIns } = await import('./ended-sign-ins');
const { compareRevocations } = await import('./revocations');
const { bookOf, device } = await import('../store/device');

const USER = { id: 'owner', shopId: 'first', name: 'Owner', plan: null, language: 'en' };
const answerWith = (answer) => vi.stubGlobal('fetch', async (path, init) => answer(path, init));
const token = () => useSession.getState().token;

beforeEach(async () => {
  await device.copies.clear();
  updateSession({ token: null, user: null, language: 'en' });
  answerWith(() => Response.json({ token: 'old', user: USER }));
  await login({});
});

test('a renewed token is kept for the next start', async () => {
  answerWith(() => Response.json([], { headers: { 'X-Renewed-Token': 'new' } }));
  await listDevices();
  expect([token(), stored.get('token')]).toEqual(['new', 'new']);
});

test('a 401 ends the token, and keeps the user whose book it is', async () => {
  answerWith(() => Response.json({ code: 'unauthorized' }, { status: 401 }));
  await expect(listDevices()).rejects.toMatchObject({ code: 'unauthorized' });
  expect([token(), stored.has('token'), useSession.getState().user.shopId]).toEqual([null, false, 'first']);
});

test('a 401 that overtakes the reply to a password change signs nobody out', async () => {
  let finish;
  answerWith((path) =>
    path.endsWith('password') ? new Promise((resolve) => (finish = resolve)) : new Response('', { status: 401 }),
  );
  const changing = changePassword({});
  await expect(listDevices()).rejects.toThrow();
  expect(token()).toBe('old');
  finish(Response.json({ token: 'new' }));
  await changing;
  expect(token()).toBe('new');
});

test.each([
  ['a captive portal', () => new Response('<html>'), 'bad_reply'],
  ["a proxy's error page", () => new Response('<html>', { status: 502 }), 'offline'],
  ['no network', () => Promise.reject(new TypeError('Failed to fetch')), 'offline'],
  ['a wrong password', () => Response.json({ code: 'login_failed' }, { status: 401 }), 'login_failed'],
])('a login that meets %s says so', async (_, answer, code) => {
  answerWith(answer);
  await expect(login({})).rejects.toMatchObject({ code });
});

test("a language chosen on the login screen stays, and waits to be sent as the person's, apart from the shop's", async () => {
  updateSession({ token: null, user: null, language: 'pa' });
  answerWith(() => Response.json({ token: 'other', user: { ...USER, id: 'other', shopId: 'second' } }));
  await login({});
  expect(useSession.getState()).toMatchObject({ language: 'pa', user: { language: 'en', plan: '' } });
  expect([stored.get('language:other'), await bookOf('second').db.outbox.count()]).toEqual(['pa', 0]);
});

test.for([
  ['hi', 'hi'],
  ['hi-Deva-IN', 'hi'],
  ['hi-Latn-IN', 'hi-Latn'],
  ['ta-IN', 'ta'],
  ['ur', 'en'],
])('a new device whose browser is set to %s shows %s', ([tag, language]) => {
  vi.stubGlobal('navigator', { onLine: true, languages: [tag] });
  updateSession({ language: 'pa' });
  stored.clear();
  window.dispatchEvent(new Event('storage'));
  expect(useSession.getState().language).toBe(language);
});

test("a new device shows the browser's language, which does not replace that of whoever logs in", async () => {
  vi.stubGlobal('navigator', { onLine: true, languages: ['ur-IN', 'hi-IN', 'en'] });
  stored.clear();
  window.dispatchEvent(new Event('storage'));
  expect(useSession.getState().language).toBe('hi');
  answerWith(() => Response.json({ token: 'third', user: { ...USER, id: 'third', shopId: 'third', language: 'pa' } }));
  await login({});
  expect([useSession.getState().language, stored.has('language:third')]).toEqual(['pa', false]);
});

test.for([
  ['has never been used', false, 'bn'],
  ['has been used in English', true, 'en'],
])('a new Bengali phone changes the language only of an unused login: one that %s', async ([, onboarded, language]) => {
  vi.stubGlobal('navigator', { onLine: true, languages: ['bn-IN'] });
  stored.clear();
  window.dispatchEvent(new Event('storage'));
  const user = { ...USER, id: `made-${language}`, shopId: `made-${language}`, onboarded };
  answerWith(() => Response.json({ token: 'made', user }));
  await login({});
  expect(useSession.getState().language).toBe(language);
});

test('a log-out with no network keeps no token, and ends the sign-in at the next contact', async () => {
  updateSession({ token: 'header.claims.test' });
  answerWith(() => Promise.reject(new TypeError('Failed to fetch')));
  await logout();
  expect([...stored.values()].join()).not.toContain('header.claims.test');
  answerWith(() => new Response('<html>'));
  await sendEndedSignIns();

  const sent = [];
  answerWith((path, { body }) => sent.push([path, JSON.parse(body)]) && Response.json({ message: 'Signed out.' }));
  await sendEndedSignIns();
  await sendEndedSignIns();
  const stub = 'header.claims.9f86d081884c7d659a2feaa0c55ad015a3bf4f1b2b0b822cd15d6c15b0f00a08';
  expect(sent).toEqual([['/api/auth/late-logout', { stub }]]);
});

test('what was revoked is kept, and goes back to a server that has lost it, also with no token', async () => {
  const server = { stamp: 'two', notes: ['1.a', '2.b'], asked: 0, handed: [] };
  answerWith((path, { method, body }) => {
    if (path.endsWith('login')) return Response.json({ token: 'new', user: USER });
    if (method === 'POST') return server.handed.push(JSON.parse(body).notes) && Response.json({ message: 'Noted.' });
    const isForNotes = path.endsWith('revocations') && ++server.asked;
    return Response.json(isForNotes ? server.notes : [], { headers: { 'X-Revocation-Stamp': server.stamp } });
  });
  const contact = async () => {
    await listDevices();
    await compareRevocations({ token }, server.stamp);
  };
  await listDevices();
  await vi.waitFor(() => expect(stored.get('revocations')).toBe('two 1.a 2.b'));
  await contact();
  expect(server).toMatchObject({ asked: 1, handed: [] });

  Object.assign(server, { stamp: 'one', notes: ['1.a'] });
  await contact();
  updateSession({ token: null, user: null });
  await login({});
  expect(server.handed).toEqual([['2.b'], ['1.a', '2.b']]);
  stored.delete('revocations');
});

test('a sign-in in another tab is followed', () => {
  stored.set('user', JSON.stringify({ ...USER, shopId: 'third' })).set('token', 'theirs');
  window.dispatchEvent(Object.assign(new Event('storage'), { key: 'token' }));
  expect(useSession.getState()).toMatchObject({ token: 'theirs', user: { shopId: 'third' } });
});

test("another tab's half-written switch is not followed, and a late renewal here does not land beside its book", async () => {
  const [myUser, myToken] = [stored.get('user'), stored.get('token')];
  const theirUser = JSON.stringify({ ...USER, role: 'helper', memberId: 'raju', tokenEnd: 'theirs' });
  stored.set('user', theirUser);
  window.dispatchEvent(new Event('storage'));
  expect(useSession.getState()).toMatchObject({ token: 'old', user: { role: 'owner' } });

  stored.set('user', myUser).set('token', myToken);
  answerWith(() => {
    stored.set('user', theirUser).set('token', 'theirs');
    return Response.json([], { headers: { 'X-Renewed-Token': 'renewed' } });
  });
  await listDevices();
  expect([stored.get('token'), stored.get('user')]).toEqual(['theirs', theirUser]);
  expect(useSession.getState()).toMatchObject({ token: 'theirs', user: { role: 'helper' } });
  expect(await device.copies.get('first')).toMatchObject({ token: 'renewed' });
});

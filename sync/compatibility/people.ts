// Who can get in and how, and a second shop whose staff have left something in each of the owner's queues.
import type { IDBFactory } from 'fake-indexeddb';
import { addCustomer } from '../../pwa/src/data/customers/write-customers';
import { addEntry, editEntry } from '../../pwa/src/data/entries/write-entries';
import { editProfile } from '../../pwa/src/data/profile/write-profile';
import { save } from '../../pwa/src/data/store/queue';
import type { Entry } from '../../pwa/src/ledger/kinds/entry';
import type { Inbox } from '../simulator/harness/inbox';
import { waitFor } from '../simulator/harness/server';
import { lastingToken } from './lasting';
import { ask, type Member, type Phone } from './member';
import { LOGIN, Owner } from './owner';
import { ASHA, clockAt, entry, GURPREET, id, KAVYA } from './story';

const HOME = id(101);

/** The owner, Raju and Meena each have a copy on `storage`. The owner's first sync has not ended. */
export async function keepDairy(ofKirana: Member, storage: IDBFactory) {
  const { id: shopId } = await ofKirana.json('POST /shops', { businessName: 'Example Dairy' });
  const owner = await ofKirana.switchTo(shopId);
  const sell = ({ book }: Phone, number: number, rupees: number) =>
    save(book, (tx) => addEntry(tx, id(number), entry(HOME, 'expense', rupees * 100, 'Milk')));

  const owners = await owner.phone(undefined, clockAt(0));
  await owners.sync();
  await save(owners.book, async (tx) => {
    await editProfile(tx, { onboarded: true, plan: 'free', gstNumber: '03ZZZPZ0001Z1ZJ', composition: true });
    await addCustomer(tx, HOME, { name: 'Bina Example' });
  });
  const days: Entry[] = [];
  for (const number of [111, 112, 113, 114, 115]) days.push(await sell(owners, number, 10));
  await owners.sync();

  const [raju, kiran, meena] = [
    await owner.invite('Raju', 'helper'),
    await owner.invite('Kiran', 'helper'),
    await owner.invite('Meena', 'helper'),
  ];
  const rajus = await raju.phone(storage, clockAt(10));
  const [kirans, meenas] = [await kiran.phone(undefined, clockAt(20)), await meena.phone(storage, clockAt(30))];

  // The server loses an entry of the owner's, and only Raju's phone offers it back.
  const rewind = await owner.server.database.dumpShop(shopId);
  await sell(owners, 116, 7);
  await owners.sync();
  await rajus.sync();
  await rewind();
  await rajus.sync();

  await sell(rajus, 117, 3);
  await save(rajus.book, (tx) => editEntry(tx, days[0]!, { amountPaise: 1200 }));
  await save(rajus.book, (tx) => editEntry(tx, days[1]!, { amountPaise: 100 }));
  await rajus.sync();
  const tooLow = (await owner.json('GET /held')).find(({ rowId }) => rowId === days[1]!.id)!;
  await owner.call(`POST /held/${tooLow.id}/decline`);

  // Both are removed with an entry unsent. Kiran's phone hands it over, and Meena's has yet to.
  for (const phone of [kirans, meenas]) await phone.sync();
  await sell(kirans, 118, 20);
  await sell(meenas, 119, 30);
  for (const { user } of [kiran, meena]) await owner.call(`DELETE /staff/${user.memberId}`);
  await kirans.client.sync();

  await rajus.sync();
  await sell(rajus, 120, 4);
  await save(rajus.book, (tx) => editEntry(tx, days[2]!, { amountPaise: 1500 }));
  await (await owner.phone(storage)).syncPartly();
  return { owner, raju, meena };
}

async function readMail(inbox: Inbox, address: string, secret: RegExp): Promise<string> {
  const find = () => secret.exec(inbox.lettersTo(address).join('\n'))?.[1] ?? '';
  await waitFor(`a mail to ${address}`, find);
  return find();
}

const EMAIL_CODE = /^([A-Z\d]{4}-[A-Z\d]{4})$/m;

/** It gives what was handed out, of which the database has only hashes. */
export async function letPeopleIn(owner: Member, inbox: Inbox) {
  const { server } = owner;
  await owner.call('POST /auth/email-code');
  await owner.call('POST /auth/confirm-email', { code: await readMail(inbox, LOGIN.email, EMAIL_CODE) });
  await ask(server, 'POST /auth/reset-link', LOGIN);

  const manager = await owner.invite('Harpreet', 'manager');
  const managersLogin = { phone: '9000000010', password: 'nor is this one' };
  const email = 'harpreet@example.com';
  await manager.call('PUT /auth/login-details', {
    email,
    phone: managersLogin.phone,
    newPassword: managersLogin.password,
  });
  await manager.call('PUT /users/language', { language: 'mr' });
  await manager.call('POST /auth/email-code');
  const linkOf = async (member: Member, customerId: string) =>
    new URL(((await member.json(`PUT /links/${customerId}`)) as { url: string }).url).pathname;
  const links = {
    asha: await linkOf(owner, ASHA),
    gurpreet: await linkOf(manager, GURPREET),
    kavya: await linkOf(owner, KAVYA),
  };

  const munim = await owner.invite('Munim', 'helper');
  await owner.call(`PUT /staff/${munim.user.memberId}`, { role: 'viewer' });

  const signedOut = await Owner.signIn(server, { ...LOGIN, shopId: owner.user.shopId });
  const device = (await signedOut.json('GET /auth/devices')).find(({ current }) => current)!;
  await owner.call(`DELETE /auth/devices/${device.id}`);

  const gone = await Owner.register(server, { ...LOGIN, email: 'gone@example.com' });
  await gone.call('POST /auth/delete-account', LOGIN);
  await ask(server, 'POST /auth/login', { email: 'nobody@example.com', password: 'a wrong one' }).catch(() => {});

  return {
    managersLogin,
    links,
    signedOutToken: await lastingToken(server, signedOut.signIn.token),
    deleted: { userId: gone.user.id, shopId: gone.user.shopId },
    recoveryCode: (await owner.json('POST /auth/recovery-code', LOGIN)).recoveryCode,
    resetToken: await readMail(inbox, LOGIN.email, /\/reset#(\w+)/),
    emailCode: await readMail(inbox, email, EMAIL_CODE),
    invitation: (await owner.json('POST /staff/invites', { name: 'Noor', role: 'helper' })).code,
    deviceCode: (await owner.json('POST /auth/device-code')).code,
  };
}

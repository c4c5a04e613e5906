import type { Server } from '../simulator/harness/server';
import { ask, Member } from './member';

export type { Phone } from './member';

export const LOGIN = { name: 'Simran Example', email: 'simran@example.com', password: 'not a secret' };

/** A member who has a password, and a shop of their own. */
export class Owner extends Member {
  static async register(server: Server, login = LOGIN): Promise<Owner> {
    await ask(server, 'POST /auth/register', login);
    return Owner.signIn(server, login);
  }

  static async signIn(server: Server, login: typeof LOGIN & { shopId?: string } = LOGIN): Promise<Owner> {
    return new Owner(server, await ask(server, 'POST /auth/login', login));
  }
}

// The format of POST /api/sync, as docs/sync.md describes it. Rows and cursors pass through here unread.

import type { WireColumns, WireRow } from './columns';

export const PROTOCOL = 1;

export type Head = { version: number; stamp: string };
export type Cursor = { version: number; kinds: string[]; fills?: unknown };
export type RowsByKind = Record<string, WireRow[]>;
export type Checksums = Record<string, string>;
export type Progress = { done: number; total: number };

export type Mutation = { id: string; name: string; v: number; at: string; args: object };

export function isCreate(mutation: Mutation): boolean {
  return mutation.name.endsWith('.add');
}

export type Receipt = { id: string; outcome: 'applied' | 'refused' | 'later'; code?: string; field?: string };
export type NotTaken = { kind: string; id: string; code: string; changeId?: string };

export type ServerBalance = {
  customerId: string;
  givenPaise: number;
  receivedPaise: number;
  entries: number;
  lastPayment: string;
  lastActivity: string;
};

export type SyncRequest = {
  protocol: typeof PROTOCOL;
  nonce: string;
  shopId: string;
  seen: Head | null;
  kinds: readonly string[];
  cursor: Cursor | null;
  mutations: Mutation[];
  offer?: Record<string, WireRow[] | boolean>;
  checksums?: number;
  pageSize?: number;
};

type Envelope = { protocol: typeof PROTOCOL; nonce: string; shopId: string; serverTime: string };

export type Page = Envelope & {
  rewound?: false;
  head: Head;
  receipts?: Receipt[];
  notTaken?: NotTaken[];
  rows?: RowsByKind;
  /** More rows. Reading the reply moves them into `rows`. */
  columns?: Record<string, WireColumns>;
  cursor?: Cursor;
  atHead?: boolean;
  filling?: Progress;
  balances?: ServerBalance[];
  checksums?: Checksums;
};

export type SyncReply = Page | (Envelope & { rewound: true });

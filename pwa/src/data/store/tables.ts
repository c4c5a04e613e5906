import type { Table } from 'dexie';
import type { Columns } from '../../../../sync/client/columns';
import type { HeldItem, OutboxItem } from '../../../../sync/client/ports';
import type { SyncState } from '../../../../sync/client/state';
import type { ErrorCode } from '../../ledger/bahi-error';
import type { SendQueue } from '../../ledger/collect/send-queue';
import type { Balance } from '../../ledger/entries/balance';
import type { InvoiceCard } from '../../ledger/invoices/card';
import type { Invoice, InvoiceFields, RememberedItem } from '../../ledger/invoices/invoice';
import type { Customer } from '../../ledger/kinds/customer';
import type { Operation } from '../../ledger/kinds/declaration';
import type { Entry, EntryRef } from '../../ledger/kinds/entry';
import type { ListedItem } from '../../ledger/kinds/item';
import type { Kind } from '../../ledger/kinds/kinds';
import type { BookMutation } from '../../ledger/kinds/mutations';
import type { Profile } from '../../ledger/kinds/profile';
import type { Fields, Row } from '../../ledger/kinds/rows';
import type { Request } from '../../ledger/people/request';
import type { Purchase } from '../../ledger/purchases/purchase';
import type { Script } from '../../ledger/scripts';
import type { MonthIndex } from '../../ledger/search/month-index';
import type { TextOf } from './as-text';
import { scopeOf } from './memory/scope';
import type { User } from './user';
import type { Versions } from './versions';

export type { User };

/** Confirmed entries of one month, sorted by `entryKey`. A page's key is that of its last entry. */
export type EntryPage = { key: string; entries: Entry[] };

/** As columns, entries take a third of the bytes. */
export type StoredPage = { key: string; columns: TextOf<Columns> };

/** By date, the cash received less the cash given, in paise. Each month that has held an entry has a record. */
export type MonthCash = { month: string; days: Record<string, number> };

/** A customer's balance over confirmed entries, and what is needed to find those entries. */
export type Tally = Balance & {
  /** The months that have held any; see entries/store/month-set.ts. */
  months: string;
  /** The latest `createdAt` among entries typed after their own month had ended. It never falls. */
  lastBackdated: string;
};

/** Where an entry is now, once it has had more than one customer or date. */
export type Move = EntryRef & { customerIds: string[] };

export type InvoiceDay = { date: string; cards: Record<string, InvoiceCard> };

/** `version` is new at each write, so that a reader can keep what it decoded. Release 0.1.0 wrote none. */
export type Bucket<T> = { bucket: number; version?: string; items: TextOf<[id: string, item: T][]> };

export type BookItem = OutboxItem & { kind: Kind; mutation: BookMutation };

export type HeldChange = BookItem & HeldItem;

/** A row that a recovery offered beyond its sender's role. It is no part of the copy until the owner accepts it. */
export type HeldOffer = {
  id: string;
  kind: Kind;
  row: Row;
  status: HeldItem['status'];
  /** The server has not kept it: it holds too many, or lacks the row's parent. */
  unkept?: boolean;
  /** It waits for its parent, and not for the owner. */
  orphan?: true;
};

/** The confirmed copy of an entry that the outbox, a held change or Needs attention names, kept equal to the one in the pages. */
export type BaseEntry = { id: string; entry: Entry | null };

/** The name of this device's series, and the last serial that it has used in each year's. */
export type Numbering = { name: string; serials: Record<string, number> };

/** A change that the server did not take. Or a warning: of invoices that `clash`, or of `damage` to a copy on offer. */
export type Refusal = {
  id: string;
  at: string;
  code: ErrorCode;
  field?: string;
  source: 'refused' | 'later' | 'merge' | 'tooNew' | 'clash' | 'damage';
  kind: Kind;
  rowId: string;
  action: Operation;
  typed: Fields;
  reason: string;
  /** For a deletion: the row as its owner saw it. */
  seen?: Fields;
  /** For details offered to a survivor: the merged customer whose they are. */
  from?: { id: string; name: string };
  /** From a merge: the row as this device had it, which a repair may since have removed. */
  copy?: Row;
  /** What an invoice printed. None of it can be fixed, so it is not in `typed`. */
  invoice?: InvoiceFields;
};

/** A file that the server is not known to hold. `rowId` is its attachment, if that was added on this device. */
export type UnsentFile = { sha256: string; rowId?: string; refusal?: { code: ErrorCode; at: number } };

export type Erasure = { businessName: string; handedOver: number };

/** Single values. Each is its own record, so that a screen reruns only for those that it reads. */
export type Meta = {
  /** Whose copy it is, whatever their role. */
  owner: User;
  /** For the shop's owner: how many changes wait for their answer. */
  heldCount: number;
  /** For the shop's owner: those changes, and whether the shop has anyone else, as the server last listed them. */
  heldList: Request[];
  hasStaff: boolean;
  /** For the owner and managers: the customers' links, as the server last listed them. */
  links: { stamp: string; urls: Record<string, string> };
  /** By name, where each queue of bills or reminders has got to. */
  sendQueues: Partial<Record<string, SendQueue>>;
  profile: Profile;
  sync: SyncState;
  /** `sync.balances` again, written only when it changes. */
  balances: SyncState['balances'];
  lastTypedAt: number;
  numbering: Numbering;
  unsentFiles: readonly UnsentFile[];
  /** Those that the book is written in, whose fonts this device keeps. */
  scripts: Script[];
  /** The other shops whose copies were moved here, or that the owner chose not to move. */
  answeredMoves: string[];
  /** Set by the wipe at logout, so that a tab that has not yet heard saves nothing into a book about to be deleted. */
  closed: true;
  /** Left by a handover, until the database is deleted. */
  erased: Erasure;
};

/**
 * The names are stored, so some differ from the code's: `facts` holds `Meta`, `digests` month indexes, and `watched`
 * base entries.
 */
export type Tables = {
  facts: Table<Meta[keyof Meta], keyof Meta>;
  customers: Table<Bucket<Customer>, number>;
  items: Table<Bucket<ListedItem>, number>;
  /** The rows of every kind that has no store of its own, keyed by kind and bucket. */
  rows: Table<Bucket<Row>, string>;
  pages: Table<StoredPage, string>;
  months: Table<MonthCash, string>;
  digests: Table<MonthIndex, string>;
  tallies: Table<Bucket<Tally>, number>;
  moves: Table<Bucket<Move>, number>;
  invoices: Table<Invoice, string>;
  purchases: Table<Purchase, string>;
  invoiceDays: Table<InvoiceDay, string>;
  goods: Table<Bucket<RememberedItem>, number>;
  /** The counts, and each item's moves and level: see data/stock. */
  stock: Table<Bucket<unknown>, string>;
  serverBalances: Table<Bucket<Balance>, number>;
  outbox: Table<BookItem, number, Omit<BookItem, 'seq'>>;
  held: Table<HeldChange, string>;
  heldOffers: Table<HeldOffer, string>;
  watched: Table<BaseEntry, string>;
  attention: Table<Refusal, string>;
  drafts: Table<unknown, string>;
  /** One record, with the version of each part of the book. */
  stamps: Table<Versions, string>;
};

/** Large records are given their keys from outside: to find one inside, Chrome decodes each record that it stores. */
export const SCHEMA: Record<keyof Tables, string> = {
  facts: '',
  customers: '',
  items: '',
  rows: '',
  pages: '',
  months: '',
  digests: '',
  tallies: '',
  moves: '',
  invoices: 'id, date, number, againstId',
  purchases: 'id, date, againstId, customerId',
  invoiceDays: 'date',
  goods: '',
  stock: '',
  serverBalances: '',
  outbox: '++seq',
  held: 'mutation.id',
  heldOffers: 'id, status',
  watched: 'id',
  attention: 'id',
  drafts: '',
  stamps: '',
};

export function readMeta<K extends keyof Meta>(tables: Tables, name: K): Promise<Meta[K] | undefined> {
  return (scopeOf(tables)?.readFact(name) ?? tables.facts.get(name)) as Promise<Meta[K] | undefined>;
}

export function writeMeta<K extends keyof Meta>(tables: Tables, name: K, value: Meta[K]): Promise<unknown> {
  return tables.facts.put(value, name);
}

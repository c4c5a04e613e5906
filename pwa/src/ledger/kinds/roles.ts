// What each role may change. The server decides; this only foresees it, so that screens and figures are right offline.
import limits from '../../../../sync/contract/limits.json';
import type { Operation } from './declaration';
import { declarationOf, type Kind } from './kinds';
import { isAtLeast, type Role } from './role';
import type { Row } from './rows';

const highest = (roles: Role[]) => roles.reduce((a, b) => (isAtLeast(a, b) ? a : b));

/** An edit needs the most that any of its fields does. In a new row, only a field that has a value counts. */
export function leastRole(kind: Kind, operation: Operation, fields: object = {}): Role {
  const { leastRoles, fieldRoles = {} } = declarationOf(kind);
  const usual = leastRoles[operation] ?? 'owner';
  const given = Object.entries(fields).filter(([, value]) => operation === 'edit' || value);
  const ofFields = given.map(([name]) => fieldRoles[name] ?? usual);
  return highest(operation === 'edit' && given.length > 0 ? ofFields : [usual, ...ofFields]);
}

export function mayDo(role: Role, kind: Kind, operation: Operation, fields?: object): boolean {
  return isAtLeast(role, leastRole(kind, operation, fields));
}

/** Whether a helper may make this change to a row that they have just added. */
export function isCorrectable(kind: Kind, operation: Operation, fields: object = {}): boolean {
  const { fieldRoles = {} } = declarationOf(kind);
  const isOpen = (name: string) => isAtLeast('helper', fieldRoles[name] ?? 'helper');
  const isBeyondHelper = !mayDo('helper', kind, operation, fields);
  return isBeyondHelper && operation !== 'add' && mayDo('helper', kind, 'add') && Object.keys(fields).every(isOpen);
}

/** The server counts from when the row arrived, which is no sooner than it was typed, and not yet if it `isUnsent`. */
export function isOwnFreshRow(kind: Kind, row: Row, name: string, now: number, isUnsent: boolean): boolean {
  const isOwn = row.createdBy === name && (row.history ?? []).every(({ by }) => by === name);
  const isFresh = isUnsent || now - Date.parse(row.createdAt) < limits.correctionMinutes * 60_000;
  return isOwn && isFresh && mayDo('helper', kind, 'add', row);
}

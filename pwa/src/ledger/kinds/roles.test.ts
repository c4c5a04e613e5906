import { expect, test } from 'vitest';
import vectors from '../../../../sync/contract/roles.json';
import { declarationOf, KINDS } from './kinds';
import { ROLES } from './role';
import { isCorrectable, leastRole } from './roles';

test.each(vectors.mutations)('$name of $fields needs a $least, as on the server', ({ name, fields, ...expected }) => {
  const [kind, operation] = name.split('.');
  const found = { least: leastRole(kind, operation, fields), correctable: isCorrectable(kind, operation, fields) };
  expect(found).toEqual(expected);
});

test('every operation states its role and has a vector, and the roles rank as on the server', () => {
  expect(ROLES).toEqual(vectors.roles);
  for (const kind of KINDS) {
    const { operations, leastRoles } = declarationOf(kind);
    expect(Object.keys(leastRoles)).toEqual(operations);
    for (const operation of operations)
      expect(vectors.mutations.map(({ name }) => name)).toContain(`${kind}.${operation}`);
  }
});

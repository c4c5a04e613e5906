import { matchPath } from 'react-router-dom';
import { expect, test, vi } from 'vitest';
import { REPORT_NAMES } from '../src/ledger/reports/choices';
import * as screens from './harness/screens';

// What the first screen's modules touch as they load.
vi.stubGlobal('document', { documentElement: { dataset: {} } });
vi.stubGlobal('matchMedia', () => new EventTarget());
vi.stubGlobal('localStorage', { getItem: () => null });
vi.stubGlobal('window', new EventTarget());
vi.stubGlobal('history', {});
vi.stubGlobal('addEventListener', () => {});
const { routes } = await import('../src/app/routes');

const pathsIn = (routes) => routes.flatMap(({ path, children = [] }) => (path ? `/${path}` : pathsIn(children)));

test('the sweep leaves out no route of the router', () => {
  const swept = Object.values(screens).flatMap(Object.keys);
  expect(pathsIn(routes)).toContain('/dashboard');
  expect(pathsIn(routes).filter((route) => !swept.some((page) => matchPath(route, page)))).toEqual([]);
});

test('the sweep leaves out no report, though one route serves them all', () => {
  expect(Object.keys(screens.REPORTS)).toEqual(['/reports', ...REPORT_NAMES.map((name) => `/reports/${name}`)]);
});

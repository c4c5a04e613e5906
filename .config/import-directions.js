import path from 'node:path';

const ROOT = path.resolve(import.meta.dirname, '..');
const SHARED = ['sync/contract', 'pwa/src/ledger'];
const LOOK = ['pwa/src/ui', 'pwa/src/i18n', 'pwa/src/pdf'];

/** Each layer, and what it may import besides itself. Every folder in `features` is a layer of its own. */
const MAY_IMPORT = {
  'sync/client': ['sync/contract'],
  'sync/simulator/model': [],
  'pwa/src/ledger': ['sync/contract'],
  'pwa/src/data': [...SHARED, 'sync/client'],
  ...Object.fromEntries(LOOK.map((layer) => [layer, [...SHARED, ...LOOK]])),
  'pwa/src/features': [...SHARED, ...LOOK, 'pwa/src/data'],
  'pwa/src/app': ['sync/contract', 'pwa'],
};

const inside = (file, folder) => `${file}/`.startsWith(`${folder}/`);
const forTests = (file) => file.includes('/testing/');
const fromRoot = (file) => path.relative(ROOT, file).replaceAll(path.sep, '/');

/** A lint rule that resolves each relative import, so that no spelling of a path gets around it. */
const importDirections = {
  meta: {
    type: 'problem',
    schema: [],
    messages: { wrongWay: '{{layer}} may not import {{target}}.', forTests: 'Only tests may import {{target}}.' },
  },
  create(context) {
    const file = fromRoot(context.filename);
    const listed = Object.keys(MAY_IMPORT).find((layer) => inside(file, layer));
    if (!listed) return {};
    const layer = listed === 'pwa/src/features' ? file.split('/', 4).join('/') : listed;
    const isTest = forTests(file) || file.endsWith('.test.ts');

    function check({ source }) {
      if (typeof source?.value !== 'string' || !source.value.startsWith('.')) return;
      const target = fromRoot(path.resolve(path.dirname(context.filename), source.value));
      if (forTests(target) && !isTest) return context.report({ node: source, messageId: 'forTests', data: { target } });
      if ([layer, ...MAY_IMPORT[listed]].some((allowed) => inside(target, allowed))) return;
      context.report({ node: source, messageId: 'wrongWay', data: { layer, target } });
    }
    return {
      ImportDeclaration: check,
      ImportExpression: check,
      ExportNamedDeclaration: check,
      ExportAllDeclaration: check,
    };
  },
};

export default { meta: { name: 'bahi' }, rules: { 'import-directions': importDirections } };

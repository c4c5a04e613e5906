import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import typescript from 'typescript-eslint';
import { importDirections } from './import-directions.js';

const NETWORK = ['fetch', 'XMLHttpRequest', 'WebSocket', 'EventSource'];
const DIALOGS = ['alert', 'confirm', 'prompt'];

function forbid(names, message) {
  const onGlobal = (property) => ['window', 'self', 'globalThis'].map((object) => ({ object, property, message }));
  return {
    'no-restricted-globals': ['error', ...names.map((name) => ({ name, message }))],
    'no-restricted-properties': ['error', ...names.flatMap(onGlobal)],
  };
}

const forbidPackages = (group, message) => ({ 'no-restricted-imports': ['error', { patterns: [{ group, message }] }] });

export default defineConfig(
  globalIgnores(['bin', 'dist', '.cache', 'pwa/dist', 'sync/contract/api.generated.ts']),
  js.configs.recommended,
  typescript.configs.recommended,
  {
    languageOptions: { globals: globals.node },
    plugins: { bahi: { rules: { 'import-directions': importDirections } } },
    rules: {
      'bahi/import-directions': 'error',
      eqeqeq: ['error', 'smart'],
      'max-lines': ['error', 400],
      '@typescript-eslint/no-explicit-any': 'error',
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  {
    files: ['pwa/src/**/*.{ts,tsx}', 'sync/client/**/*.ts'],
    ignores: ['**/*.test.ts'],
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: process.cwd() } },
    rules: {
      // A save whose failure nobody awaits is an entry lost in silence.
      '@typescript-eslint/no-floating-promises': 'error',
      '@typescript-eslint/await-thenable': 'error',
    },
  },
  {
    files: ['pwa/src/**/*.{ts,tsx}'],
    plugins: { 'react-hooks': reactHooks },
    rules: { 'react-hooks/rules-of-hooks': 'error', 'react-hooks/exhaustive-deps': 'error' },
  },
  {
    files: ['pwa/src/**/*.{ts,tsx}', 'sync/client/**/*.ts'],
    ignores: ['pwa/src/data/**'],
    rules: {
      ...forbid([...NETWORK, ...DIALOGS], 'Requests belong in pwa/src/data, and messages in the page.'),
      ...forbidPackages(['dexie', 'dexie-react-hooks'], 'Storage belongs in pwa/src/data.'),
    },
  },
  {
    files: ['pwa/src/ledger/**', 'sync/client/**'],
    rules: forbidPackages(['dexie*', 'react*', 'zustand', 'i18next'], 'This room has no storage and no screens.'),
  },
  {
    // Playwright and Vitest read a fixture's needs from its first parameter, which must be a pattern even when empty.
    files: ['pwa/e2e/**', 'sync/simulator/cases/**'],
    rules: { 'no-empty-pattern': 'off' },
  },
);

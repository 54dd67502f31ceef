import js from '@eslint/js';
import globals from 'globals';

export default [
  { ignores: ['dist', 'target', 'fuzz'] },
  js.configs.recommended,
  { rules: { eqeqeq: 'error', 'no-var': 'error', 'prefer-const': 'error' } },
  { files: ['www/**'], languageOptions: { globals: globals.browser } },
  { files: ['scripts/**'], languageOptions: { globals: globals.node } },
  // These run in Node, and hand functions to a page that bench/kit.js or tests/browser/harness.js has prepared.
  { files: ['bench/**'], languageOptions: { globals: { ...globals.node, ...globals.browser, bench: 'readonly' } } },
  {
    files: ['tests/**'],
    languageOptions: { globals: { ...globals.node, ...globals.browser, addFigure: 'readonly', figure: 'readonly', spied: 'readonly' } },
  },
];

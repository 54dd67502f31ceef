// Turns Trunk's two outputs into the release site: bundle.js FULL_FOLDER LIGHT_FOLDER.
// Entry points keep their names. Whatever they load later is named by its content, so that a cached script
// can never be paired with another release's engine.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build } from 'esbuild';

const SITE = 'dist';
const ENTRY_POINTS = ['lambent.js', 'embed.js', 'lab.js'];
const [full, light] = process.argv.slice(2).map((folder) => resolve(folder));

/**
 * Copies an engine's wasm into the site, and returns its bindings, pointed at the copy.
 * @param {string} folder
 */
function publishEngine(folder) {
  const wasm = readFileSync(join(folder, 'engine_bg.wasm'));
  const name = `${basename(folder)}-${createHash('sha256').update(wasm).digest('hex').slice(0, 8)}.wasm`;
  writeFileSync(join(SITE, name), wasm);
  return readFileSync(join(folder, 'engine.js'), 'utf8').replace('engine_bg.wasm', `./${name}`);
}

rmSync(SITE, { recursive: true, force: true });
cpSync(full, SITE, { recursive: true, filter: (path) => !/\.(js|ts|wasm)$/.test(path) });

/** @type {Record<string, string>} */
const bindings = { './engine.js': publishEngine(full), './light.js': publishEngine(light) };

/** @type {import('esbuild').Plugin} */
const engines = {
  name: 'engines',
  setup(bundler) {
    bundler.onResolve({ filter: /^\.\/(engine|light)\.js$/ }, ({ path }) => ({ path, namespace: 'engine' }));
    bundler.onLoad({ filter: /./, namespace: 'engine' }, ({ path }) => ({ contents: bindings[path] }));
  },
};

for (const name of ENTRY_POINTS.filter((entry) => existsSync(join('www', entry)))) {
  const { metafile } = await build({
    entryPoints: [join('www', name)],
    outdir: SITE,
    bundle: true,
    splitting: true,
    minify: true,
    format: 'esm',
    metafile: true,
    plugins: [engines],
  });
  if (metafile.outputs[`${SITE}/${name}`].imports.some(({ kind }) => kind === 'import-statement')) {
    throw new Error(`${name} shares a module with one that it loads later, so a cached copy would break on deployment.`);
  }
}

// Turns the two engines into the release site: bundle.js FULL_FOLDER LIGHT_FOLDER.
// Entry points keep their names. Whatever they load later is named by its content, so that a cached script
// can never be paired with another release's engine.
import { createHash } from 'node:crypto';
import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { build, transform } from 'esbuild';

const SITE = 'dist';
const ENTRY_POINTS = ['lambent.js', 'embed.js', 'lab.js'];
const [full, light] = process.argv.slice(2).map((folder) => resolve(folder));

/**
 * Copies an engine's wasm into the site. Returns its new address, and its bindings pointed at that.
 * @param {string} folder
 */
function publishEngine(folder) {
  const wasm = readFileSync(join(folder, 'engine_bg.wasm'));
  const address = `./${basename(folder)}-${createHash('sha256').update(wasm).digest('hex').slice(0, 8)}.wasm`;
  writeFileSync(join(SITE, address), wasm);
  return { address, bindings: readBindings(folder).replace('engine_bg.wasm', address) };
}

/**
 * Where wasm-opt has shortened the names of an engine's imports, its bindings follow suit.
 * @param {string} folder
 */
function readBindings(folder) {
  const bindings = readFileSync(join(folder, 'engine.js'), 'utf8');
  if (!existsSync(join(folder, 'renamed.txt'))) return bindings;
  const lines = readFileSync(join(folder, 'renamed.txt'), 'utf8').trim().split('\n');
  const renamed = Object.fromEntries(lines.map((line) => line.split(' => ')));
  return bindings.replace('"./engine_bg.js":', 'env:').replace(/\b__wb\w+(?=: function)/g, (name) => renamed[name] ?? name);
}

/**
 * Bundles with some of www/'s modules replaced.
 * @param {Record<string, string>} sources By the path that they are imported with.
 * @param {import('esbuild').BuildOptions} options
 */
function bundle(sources, options) {
  /** @param {import('esbuild').PluginBuild} bundler */
  const setup = (bundler) => {
    bundler.onResolve({ filter: /^\.\// }, ({ path }) => (path in sources ? { path, namespace: 'built' } : undefined));
    bundler.onLoad({ filter: /./, namespace: 'built' }, ({ path }) => ({ contents: sources[path] }));
  };
  return build({ bundle: true, minify: true, format: 'esm', plugins: [{ name: 'built', setup }], ...options, metafile: true });
}

/**
 * The release's www/sources.js: what a self-contained page is made of.
 * @param {ReturnType<typeof publishEngine>} engine
 */
async function pageSources({ address, bindings }) {
  const shared = "export * from 'engine.js'; export { default } from 'engine.js';";
  const { outputFiles } = await bundle(
    { './engine.js': shared, './light.js': shared },
    { entryPoints: ['www/lambent.js'], external: ['engine.js'], write: false },
  );
  const modules = { 'lambent.js': outputFiles?.[0].text, 'engine.js': (await transform(bindings, { minify: true })).code };
  return `export const wasmAddress = () => new URL('${address}', import.meta.url);
    export const modules = async () => (${JSON.stringify(modules)});`;
}

rmSync(SITE, { recursive: true, force: true });
cpSync(full, SITE, { recursive: true, filter: (path) => !/\.(js|ts|wasm)$/.test(path) });

const engine = publishEngine(full);
const built = { './engine.js': engine.bindings, './light.js': publishEngine(light).bindings, './sources.js': await pageSources(engine) };

for (const name of ENTRY_POINTS.filter((entry) => existsSync(join('www', entry)))) {
  const { metafile } = await bundle(built, { entryPoints: [join('www', name)], outdir: SITE, splitting: true });
  if (metafile.outputs[`${SITE}/${name}`].imports.some(({ kind }) => kind === 'import-statement')) {
    throw new Error(`${name} shares a module with one that it loads later, so a cached copy would break on deployment.`);
  }
}

// The npm package's entry. Someone else's bundler moves it to where there is no lab, and reads its comments.
await bundle(
  { ...built, './site.js': "export const SITE = '';" },
  { entryPoints: { module: 'www/lambent.js' }, outdir: SITE, splitting: true, minify: false },
);

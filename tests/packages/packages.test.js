// The npm package and the crate, installed outside the checkout as their users would.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { build, createServer } from 'vite';
import { assertNear, decode, fileIn, open, pixel, serve, shoot } from '../browser/harness.js';
import { project, run, workshop } from '../browser/workshop.js';

/** A repository of the working tree as it stands, committed or not. */
async function repository() {
  const paths = String(await run('.', ['git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard'])).split('\0');
  const folder = join(workshop, 'repository');
  for (const path of paths.filter(existsSync)) cpSync(path, join(folder, path));
  await run(folder, ['git', 'init', '--quiet']);
  await run(folder, ['git', 'add', '--all']);
  await run(folder, ['git', '-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', 'commit', '--quiet', '--no-gpg-sign', '--message=Snapshot']);
  return pathToFileURL(folder).href;
}

const gitUrl = await repository();

const APP = {
  'package.json': JSON.stringify({ private: true, type: 'module' }),
  'index.html': `<!doctype html><title>App</title><link rel="icon" href="data:,"><script type="module" src="/main.ts"></script>
    <lambent-figure surface="sphere" light1="off" ambient-light="1 1 1" ambient="0.2 0.4 0.8" style="width: 200px; height: 200px"></lambent-figure>`,
  'main.ts': `import 'lambent';
    import type { Problem } from 'lambent';
    const figure = document.querySelector('lambent-figure')!;
    figure.addEventListener('change', (event) => event.detail['u-steps']?.trim());
    figure.set({ 'u-steps': 24, paused: true });
    export const problems: () => Problem[] = () => figure.problems;
    // @ts-expect-error The formats are known to the compiler.
    export const unknown = () => figure.export('gif');`,
};

async function install(name, source) {
  const folder = project(name, APP);
  await run(folder, ['npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', source], { LAMBENT_BUILD: '--quick' });
  return folder;
}

async function assertDraws(address) {
  const page = await open(address);
  await page.waitForFunction(() => customElements.get('lambent-figure'));
  const steps = await page.locator('lambent-figure').evaluate(async (figure) => (await figure.rendered(), figure.get('u-steps')));
  assert.equal(steps, '24');
  assertNear(pixel(await shoot(page), 100, 100), [51, 102, 204], 2, "the sphere's colour");
  assert.deepEqual(page.errors, []);
  return page;
}

async function assertDrawsInVite(root) {
  const server = await createServer({ root, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  try {
    await assertDraws((await server.listen()).resolvedUrls.local[0]);
  } finally {
    await server.close();
  }
  await build({ root, base: './', logLevel: 'error' });
  return assertDraws(`${await serve((path) => fileIn(root, path))}/dist/`);
}

test('the tarball has types, and draws and exports in a Vite project', async () => {
  const [{ filename }] = JSON.parse(await run('.', ['npm', 'pack', '--ignore-scripts', '--json', '--pack-destination', workshop]));
  const root = await install('from-tarball', join(workshop, filename));
  await run(root, [resolve('node_modules/.bin/tsc'), '--noEmit', '--strict', '--module', 'preserve', '--lib', 'es2022,dom', 'main.ts']);

  const page = await assertDrawsInVite(root);
  assert.equal(await page.locator('lambent-figure a:visible').count(), 0, 'an app has no lab to link to');
  const saved = join(root, 'saved.html');
  writeFileSync(saved, await page.locator('lambent-figure').evaluate(async (figure) => (await figure.export('html')).text()));
  const alone = await open(pathToFileURL(saved).href, { offline: true });
  await alone.waitForFunction(() => spied.calls.drawElements > 0);
});

test('a git URL builds the package, which draws in a Vite project', async () => {
  await assertDrawsInVite(await install('from-git', `git+${gitUrl}`));
});

test('the crate works as a git dependency', async () => {
  const folder = project('crate-user', {
    // With this project's profile and versions, the other dependencies need not be built again.
    'Cargo.toml': `[package]\nname = "poster"\nedition = "2024"\n[dependencies]\nlambent = { git = "${gitUrl}" }\n[profile.dev]\nopt-level = 1\ndebug = false\n`,
    'Cargo.lock': readFileSync('Cargo.lock'),
    'src/main.rs': readFileSync('examples/poster.rs'),
  });
  assert.match(String(await run(folder, ['cargo', 'run', '--quiet'])), /\b9216 triangles/);
  const poster = decode(readFileSync(join(folder, 'poster.png')));
  assertNear(pixel(poster, 0, 0), [255, 255, 255], 0, 'the background');
  assert.notDeepEqual(pixel(poster, poster.width / 2, poster.height / 2), [255, 255, 255]);
});

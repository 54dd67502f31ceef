// What every browser test shares: dist/ on one origin, a blog on another, and a Chromium to open them in.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join, normalize } from 'node:path';
import { after, afterEach } from 'node:test';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';

const TYPES = {
  '.css': 'text/css',
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.png': 'image/png',
  '.svg': 'image/svg+xml',
  '.wasm': 'application/wasm',
};

/** Serves `answer(path)` on a free local port: a body, `{ body, headers }`, or nothing for a 404. Returns the origin. */
export async function serve(answer) {
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, 'http://localhost').pathname).replace(/\/$/, '/index.html');
    const found = answer(path, request);
    if (!found) return response.writeHead(path === '/favicon.ico' ? 204 : 404, { 'access-control-allow-origin': '*' }).end();
    const { body, headers } = found.body ? found : { body: found, headers: { 'access-control-allow-origin': '*' } };
    response.writeHead(200, { 'content-type': TYPES[extname(path)] ?? 'application/octet-stream', ...headers }).end(body);
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  server.unref();
  return `http://127.0.0.1:${server.address().port}`;
}

/** A file's bytes, if `path` names one inside `folder`. */
export function fileIn(folder, path) {
  const file = join(folder, normalize(`/${path}`));
  return existsSync(file) ? readFileSync(file) : undefined;
}

/** The release site, under a sub-path as on GitHub Pages. */
export const site = `${await serve((path) => path.startsWith('/lambent/') && fileIn('dist', path.slice('/lambent/'.length)))}/lambent/`;

/** An empty post that loads the element from `site`. /strict.html is the same under a strict content policy. */
export const blog = await serve((path) => {
  const policy = `default-src 'none'; script-src ${site} 'wasm-unsafe-eval'; connect-src ${site}; require-trusted-types-for 'script'`;
  const body = `<!doctype html><html lang="en"><title>Post</title><script type="module" src="${site}lambent.js"></script><body>`;
  return path.endsWith('.html') && { body, headers: path === '/strict.html' ? { 'content-security-policy': policy } : {} };
});

export const chromiumOptions = {
  executablePath:
    process.env.CHROMIUM ??
    ['chromium', 'google-chrome'].flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync),
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking', '--force-color-profile=srgb'],
};

let launched;
afterEach(async () => Promise.all((await launched)?.contexts().map((context) => context.close()) ?? []));
after(async () => (await launched)?.close());

/** Runs in each page first. `spied` counts calls by name, and keeps the contexts and wasm memories. */
function prepare() {
  window.spied = { calls: {}, contexts: [], memories: [] };
  const wrap = (owner, name, notice = () => {}) => {
    const original = owner[name];
    spied.calls[name] = 0;
    owner[name] = function (...parameters) {
      spied.calls[name]++;
      const result = original.apply(this, parameters);
      notice(result);
      return result;
    };
  };
  wrap(window, 'requestAnimationFrame');
  wrap(HTMLCanvasElement.prototype, 'getContext', (gl) => {
    if (gl instanceof WebGL2RenderingContext && !spied.contexts.includes(gl)) spied.contexts.push(gl);
  });
  wrap(WebAssembly, 'instantiateStreaming', (started) => started.then(({ instance }) => spied.memories.push(instance.exports.memory), () => {}));
  for (const name of Object.getOwnPropertyNames(WebGL2RenderingContext.prototype)) {
    if (/^(draw(Arrays|Elements)|create|delete|buffer(Sub)?Data|tex(Sub)?Image|compileShader)/.test(name)) wrap(WebGL2RenderingContext.prototype, name);
  }
  window.addFigure = (settings, [width, height] = [256, 256]) => {
    const figure = document.createElement('lambent-figure');
    Object.assign(figure.style, { width: `${width}px`, height: height ? `${height}px` : '' });
    for (const [key, text] of Object.entries({ controls: 'none', paused: 'true', ...settings })) figure.setAttribute(key, text);
    return document.body.appendChild(figure);
  };
}

/** A page that is closed after the test. `page.errors` collects its console's errors; `before` runs ahead of its scripts. */
export async function open(address = blog, { before, ...options } = {}) {
  launched ??= chromium.launch(chromiumOptions);
  const page = await (await launched).newPage({ viewport: { width: 1280, height: 800 }, ...options });
  page.setDefaultTimeout(60_000);
  page.errors = [];
  page.on('pageerror', (error) => page.errors.push(error.message));
  page.on('console', (line) => (line.type() === 'error' || /WebGL: INVALID|GL_INVALID/.test(line.text())) && page.errors.push(line.text()));
  await page.addInitScript(prepare);
  if (before) await page.addInitScript(before);
  await page.goto(address);
  return page;
}

/** Replaces the page's figures by one, paused and with no controls, which scripts then find as `figure`. Returns its problems. */
export const show = (page, settings, size) =>
  page.evaluate(
    async ([settings, size]) => {
      await customElements.whenDefined('lambent-figure');
      document.querySelectorAll('lambent-figure').forEach((old) => old.remove());
      window.figure = addFigure(settings, size);
      await figure.rendered();
      return figure.problems;
    },
    [settings, size],
  );

/** Changes `figure`, and returns its problems once that is drawn. */
export const change = (page, settings) =>
  page.evaluate(async (settings) => (figure.set(settings), await figure.rendered(), figure.problems), settings);

export const decode = (bytes) => PNG.sync.read(bytes);

/** What is on screen where a figure is. */
export const shoot = async (page, index = 0) => decode(await page.locator('lambent-figure').nth(index).screenshot({ caret: 'initial' }));

export const pixel = ({ data, width }, x, y) => [...data.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)];

/** The largest difference between two lists of numbers. */
export const gap = (a, b) => Math.max(...a.map((value, index) => Math.abs(value - b[index])));

export function assertNear(actual, expected, tolerance, what = 'the value') {
  assert.ok(gap(actual, expected) <= tolerance, `${what} is ${actual}, not within ${tolerance} of ${expected}`);
}

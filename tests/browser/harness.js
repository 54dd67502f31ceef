// What every browser test shares: dist/ on one origin, a blog on another, and a Chromium to open them in.
import assert from 'node:assert/strict';
import { after, afterEach } from 'node:test';
import { chromium } from 'playwright-core';
import { PNG } from 'pngjs';
import { chromiumOptions, serve, site } from './stage.js';

export * from './stage.js';

/** An empty post that loads the element from `site`. /strict.html is the same under a strict content policy. */
export const blog = await serve((path) => {
  const policy = `default-src 'none'; script-src ${site} 'wasm-unsafe-eval'; connect-src ${site}; require-trusted-types-for 'script'`;
  const body = `<!doctype html><html lang="en"><title>Post</title><script type="module" src="${site}lambent.js"></script><body>`;
  return path.endsWith('.html') && { body, headers: path === '/strict.html' ? { 'content-security-policy': policy } : {} };
});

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

/** Counts the pixels that differ. Renderers antialias differently, so a pixel may take any colour between those round it. */
export function strayPixels(actual, expected) {
  let strays = 0;
  for (let y = 1; y < expected.height - 1; y++) {
    for (let x = 1; x < expected.width - 1; x++) {
      const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => pixel(expected, x + dx, y + dy)));
      const isStray = (value, channel) => around.every((other) => other[channel] + 3 < value) || around.every((other) => other[channel] - 3 > value);
      strays += pixel(actual, x, y).some(isStray);
    }
  }
  return strays;
}

export function assertNear(actual, expected, tolerance, what = 'the value') {
  assert.ok(gap(actual, expected) <= tolerance, `${what} is ${actual}, not within ${tolerance} of ${expected}`);
}

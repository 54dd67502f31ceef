// The lesson, as a reader meets it.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { open, site } from './harness.js';

const PHONE = { viewport: { width: 360, height: 640 }, reducedMotion: 'reduce' };

/** Scrolls to each figure in turn and waits for it. Returns what each one says of itself. */
const readAll = (page) =>
  page.evaluate(async () => {
    await customElements.whenDefined('lambent-figure');
    const figures = [];
    for (const figure of document.querySelectorAll('lambent-figure')) {
      figure.scrollIntoView();
      await figure.rendered();
      const canvas = figure.shadowRoot.querySelector('canvas');
      const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
      figures.push({
        attributes: Object.fromEntries([...figure.attributes].map(({ name, value }) => [name, value || 'true'])),
        problems: figure.problems,
        drawn: data.filter((value, index) => index % 4 === 3 && value > 0).length / (data.length / 4),
        link: figure.shadowRoot.querySelector('a').href,
      });
    }
    return figures;
  });

test('every figure draws with no problems, and opens in the lab as it is', async () => {
  const page = await open(`${site}lesson.html`, PHONE);
  const figures = await readAll(page);
  assert.ok(figures.length >= 12);
  for (const { attributes, problems, drawn, link } of figures) {
    assert.deepEqual(problems, [], attributes.alt);
    assert.ok(drawn > 0.05, `${attributes.alt}: ${drawn} of the picture is drawn`);
    assert.ok(link.startsWith(`${site}#`));
    const linked = new URLSearchParams(new URL(link).hash.slice(1));
    for (const [key, text] of Object.entries(attributes)) {
      if (!['class', 'controls', 'alt'].includes(key)) assert.equal(linked.get(key), text, `${attributes.alt}: ${key}`);
    }
  }
  assert.deepEqual([await page.evaluate(() => spied.contexts.length), page.errors], [1, []]);

  const [lab] = await Promise.all([page.context().waitForEvent('page'), page.getByRole('link', { name: 'Open in the lab' }).nth(2).click()]);
  await lab.waitForFunction(() => document.querySelector('lambent-figure')?.get?.('shading') === 'flat');
  assert.equal(await lab.evaluate(() => document.querySelector('lambent-figure').get('u-steps')), figures[2].attributes['u-steps']);
});

for (const colorScheme of ['light', 'dark']) {
  test(`on a phone in ${colorScheme} colours, nothing jumps or overflows, and axe finds no fault`, async () => {
    const page = await open(`${site}lesson.html`, { ...PHONE, colorScheme });
    const size = () => page.evaluate(() => [document.documentElement.scrollWidth, document.documentElement.scrollHeight]);
    const [, heightAtFirst] = await size();
    await readAll(page);
    assert.deepEqual(await size(), [360, heightAtFirst]);
    await page.evaluate(readFileSync('node_modules/axe-core/axe.min.js', 'utf8'));
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`)), []);
  });
}

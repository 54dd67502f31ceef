// What a reader downloads. The limits are the sizes that have been reached, so raise one only on purpose.
import assert from 'node:assert/strict';
import test from 'node:test';
import { gzipSync } from 'node:zlib';
import { open, show } from './harness.js';

const LIMITS_KB = [
  ['a figure', 137, { formula: 'z = sin(x) cos(y)', controls: 'u-steps v-steps shading' }],
  ['a figure with shadows', 402, { shadows: 'true' }],
];

for (const [name, limit, settings] of LIMITS_KB) {
  test(`${name} downloads at most ${limit} kB, gzipped`, async () => {
    const page = await open();
    await show(page, settings);
    const addresses = await page.evaluate(() => performance.getEntriesByType('resource').map(({ name }) => name));
    assert.equal(addresses.filter((address) => address.endsWith('.wasm')).length, 1);
    let bytes = 0;
    for (const address of addresses) bytes += gzipSync(await (await fetch(address)).arrayBuffer(), { level: 9 }).length;
    assert.ok(bytes <= 1000 * limit, `${bytes} bytes`);
  });
}

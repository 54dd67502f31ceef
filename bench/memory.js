// How time and wasm memory grow with the grid, and whether memory stays put while a slider is dragged.
import { inPage, ms, printTable, times } from './kit.js';
import { SURFACES, settingsOf } from './surfaces.js';

async function atSize({ settings, steps }) {
  const figure = await bench.figure({ ...settings, 'u-steps': steps, 'v-steps': steps });
  const time = await bench.time(41, (run) => (figure.set({ 'u-steps': steps - 1 + (run % 2) }), figure.stats()));
  return { time, megabytes: bench.megabytes() };
}

/** Drags up from the smallest grid, which leaves the heap at its most broken up, and then to and fro. */
async function dragged(settings) {
  const figure = await bench.figure({ ...settings, 'u-steps': 1, 'v-steps': 1024 });
  const moveTo = (steps) => (figure.set({ 'u-steps': steps }), figure.stats());
  for (let steps = 4; steps <= 1024; steps += 4) await moveTo(steps);
  const before = bench.megabytes();
  for (let move = 0; move < 1000; move++) await moveTo(1 + ((move * 389) % 1024));
  return [before, bench.megabytes()];
}

export default async function () {
  const mb = (megabytes) => `${megabytes.toFixed(1)} MB`;
  const rows = [];
  for (const surface of [SURFACES[1], SURFACES.at(-1)]) {
    const settings = settingsOf(surface);
    const [small, large] = [await inPage(atSize, { settings, steps: 320 }), await inPage(atSize, { settings, steps: 1024 })];
    const growth = `${times(large.time / small.time)}, ${times(large.megabytes / small.megabytes)}`;
    const sizes = [small, large].map(({ time, megabytes }) => `${ms(time)}, ${mb(megabytes)}`);
    rows.push([surface.name, ...sizes, growth, ...(await inPage(dragged, settings)).map(mb)]);
  }
  printTable(['Growth', '320²', '1024²', 'Ratios', 'Dragged up to 1024²', 'After 1,000 more moves'], rows);
}

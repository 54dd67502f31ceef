// One frame of a moving light, waiting for the GPU.
import { inPage, median, ms, printTable, times } from './kit.js';
import { ours, theirs } from './scene.js';

const ROUNDS = 3;

async function frame({ library, steps }) {
  const draw = await window[library](steps);
  if ((await draw(0))[0] === 0) throw new Error(`The torus of ${library} is not where it should be.`);
  return bench.time(21, (run) => draw(0.1 + run / 10));
}

export default async function () {
  const rows = [];
  for (const steps of [64, 256]) {
    const taken = { ours: [], theirs: [] };
    for (let round = 0; round < ROUNDS; round++) {
      for (const library in taken) taken[library].push(await inPage(frame, { library, steps }, [ours, theirs]));
    }
    const [time, three] = Object.values(taken).map(median);
    rows.push([`${steps} × ${steps} cells`, ms(time), ms(three), times(three / time)]);
  }
  printTable(['A frame', 'Lambent', 'three.js', 'Faster by'], rows);
}

// Exported videos, read by FFmpeg.
import assert from 'node:assert/strict';
import { project, run } from './workshop.js';

/** A floor seen from above, with a bright patch under a light that goes round once a second. */
export const ORBIT = {
  formula: 'z = 0 x y', 'u-range': '-2, 2', 'v-range': '-2, 2', 'u-steps': '1', 'v-steps': '1', camera: '0 0 2', fov: '90', show: 'surface',
  ambient: '0 0 0', diffuse: '1 1 1', specular: '0 0 0', light1: 'point', 'light1-position': '1 0 0.4', 'light1-orbit': '360', paused: 'true',
};

let filmed = 0;

/** What ffprobe says of a video, and its frames as RGB. */
export async function readFilm(bytes) {
  const folder = project(`film-${filmed++}`, { 'film.mp4': bytes });
  const { streams: [stream], format } = JSON.parse(await run(folder, ['ffprobe', '-v', 'error', '-of', 'json', '-show_streams', '-show_format', 'film.mp4']));
  const pixels = await run(folder, ['ffmpeg', '-v', 'error', '-xerror', '-i', 'film.mp4', '-f', 'rawvideo', '-pix_fmt', 'rgb24', '-']);
  const frameBytes = 3 * stream.width * stream.height;
  const frames = Array.from({ length: pixels.length / frameBytes }, (_, index) => pixels.subarray(index * frameBytes, (index + 1) * frameBytes));
  return { width: stream.width, height: stream.height, seconds: Number(format.duration), frames };
}

/** In a square film of `ORBIT`, the patch moves by equal steps, from the last frame to the first too. */
export function assertOneOrbit({ width, seconds, frames }) {
  assert.ok(Math.abs(seconds - 1) < 0.001, `it lasts ${seconds} s`);
  assert.equal(frames.length, 30);
  frames.forEach((frame, index) => {
    let [right, up] = [0, 0];
    for (let at = 0; at < width * width; at++) {
      const weight = frame[3 * at + 1] ** 2;
      right += weight * ((at % width) - (width - 1) / 2);
      up += weight * ((width - 1) / 2 - Math.floor(at / width));
    }
    const error = ((Math.atan2(up, right) * 180) / Math.PI - 12 * index + 900) % 360 - 180;
    assert.ok(Math.abs(error) < 3, `in frame ${index} the light is ${error}° out`);
  });
}

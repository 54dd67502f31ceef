// A figure in, a file out. The engine makes the bytes; this is the part that needs the browser.
import { recordOrbit } from './video.js';

/** @typedef {import('./engine.js').Handle} Handle */
/** @typedef {import('./lambent.js').ExportOptions} Options */

/** @type {Record<string, (handle: Handle, options: Options) => Blob | Promise<Blob>>} */
const EXPORTERS = {
  png,
  video: (handle, options) => withSitting(handle, options, (sitting) => recordOrbit(sitting, options)),
  svg: (handle, options) => withSitting(handle, options, async (sitting) => new Blob([sitting.curves()], { type: 'image/svg+xml' })),
  obj: meshFile('obj', 'model/obj'),
  stl: meshFile('stl', 'model/stl'),
  glb: meshFile('glb', 'model/gltf-binary'),
  csv: meshFile('csv', 'text/csv'),
  html,
};

/** @param {Handle} handle @param {string} format @param {Options | null} options */
export async function exportFigure(handle, format, options) {
  const name = String(format).trim().toLowerCase();
  if (!Object.hasOwn(EXPORTERS, name)) throw new RangeError(`“${format}” is not one of ${Object.keys(EXPORTERS).join(', ')}.`);
  options?.signal?.throwIfAborted();
  const file = await EXPORTERS[name](handle, options ?? {});
  options?.signal?.throwIfAborted();
  return file;
}

/**
 * @param {Handle} handle
 * @param {Options} options
 * @param {(sitting: import('./engine.js').Sitting) => Promise<Blob>} work
 */
async function withSitting(handle, { width, height, transparent }, work) {
  const sitting = handle.sitting(width, height, transparent);
  try {
    return await work(sitting);
  } finally {
    sitting.free();
  }
}

/** @param {Handle} handle @param {Options} options */
function png(handle, options) {
  return withSitting(handle, options, async (sitting) => {
    const canvas = sitting.paint(0);
    const file = await new Promise((resolve) => canvas.toBlob(resolve));
    if (!file) throw new Error(`This browser cannot save ${canvas.width} × ${canvas.height} pixels. Ask for fewer.`);
    return file;
  });
}

/** The engine hands over a piece at a time, since a whole file may be larger than its memory. @param {string} format @param {string} type */
function meshFile(format, type) {
  return (/** @type {Handle} */ handle) => {
    /** @type {BlobPart[]} */
    const pieces = [];
    handle.writeMesh(format, pieces);
    return new Blob(pieces, { type });
  };
}

/** @param {Handle} handle */
async function html(handle) {
  const { importMap, inlined } = await import('./standalone.js');
  const addresses = handle.imageAddresses();
  const [map, images] = await Promise.all([importMap(), Promise.all(addresses.map(async (address) => [address, await inlined(address)]))]);
  return new Blob([handle.page(map, images.flat())], { type: 'text/html' });
}

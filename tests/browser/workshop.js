// A folder outside the checkout, in which a test does what a user of the packages or snippets would.
import { execFile } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { after } from 'node:test';
import { promisify } from 'node:util';

export const workshop = mkdtempSync(join(tmpdir(), 'lambent-'));
after(() => rmSync(workshop, { recursive: true, force: true }));

/** Writes `{ path: content }` into a new folder of the workshop, and returns that folder. */
export function project(name, files) {
  const folder = join(workshop, name);
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Runs a program in a folder and returns what it printed. A failure carries all of its output. */
export async function run(cwd, [program, ...parameters], variables = {}) {
  const options = { cwd, env: { ...process.env, ...variables }, maxBuffer: 2 ** 28, encoding: 'buffer' };
  const { stdout } = await promisify(execFile)(program, parameters, options).catch((failure) => {
    throw new Error(`${failure.message}${failure.stdout}`);
  });
  return stdout;
}

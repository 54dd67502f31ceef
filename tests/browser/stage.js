// Local servers, the release site on one of them, and how to start Chromium. The benchmark uses these too.
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { delimiter, extname, join, normalize } from 'node:path';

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

export const chromiumOptions = {
  executablePath:
    process.env.CHROMIUM ??
    ['chromium', 'google-chrome'].flatMap((name) => process.env.PATH.split(delimiter).map((folder) => join(folder, name))).find(existsSync),
  args: ['--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--disable-background-networking', '--force-color-profile=srgb'],
};

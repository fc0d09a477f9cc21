// node tests/run-wasm.js PAGE [ARGUMENT...]: runs an Emscripten page in Chromium. emrun serves it, and relays its
// output and exit code. The browser is started here, because emrun can only stop one by killing all of that name.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { launchChromium } from './browser/support/chromium.js';

const HOST = '127.0.0.1';

async function freePort() {
  const probe = createServer();
  await once(probe.listen(0, HOST), 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

async function whenServed(address) {
  for (let tries = 0; tries < 300; tries++) {
    if (await fetch(address).catch(() => false)) return;
    await sleep(100);
  }
  throw new Error(`emrun did not serve ${address}`);
}

const [file, ...pageArguments] = process.argv.slice(2);
const port = await freePort();
// The page reports to emrun only when its address says "localhost".
const address = `http://localhost:${port}/${basename(file)}`;
const options = ['--no-browser', '--hostname', HOST, '--port', port, '--timeout', 240];
const emrun = spawn('emrun', [...options, file], { stdio: 'inherit' });
const exit = once(emrun, 'exit');
const browser = await launchChromium();
try {
  await whenServed(address);
  const page = await browser.newPage();
  // emrun hangs up on the request that brings the exit code, which the page takes for a network error.
  const trap = new Promise((_, reject) => {
    page.on('pageerror', (error) => error.name === 'NetworkError' || reject(error));
  });
  await page.goto(`${address}?${pageArguments.map(encodeURI).join('&')}`, { waitUntil: 'commit' });
  const [code] = await Promise.race([exit, trap]);
  process.exitCode = code ?? 1;
} finally {
  emrun.kill();
  await browser.close();
}

// Serves the built site on loopback: on $PORT, or else on 8080 or any free port.
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import sirv from 'sirv';
import { root } from './bundle.js';

const HOST = '127.0.0.1';
const server = createServer(sirv(join(root, 'dist/site'), { dev: true }));

async function listen(port: number): Promise<void> {
  await once(server.listen(port, HOST), 'listening');
}

const chosen = process.env.PORT;
try {
  await (chosen ? listen(Number(chosen)) : listen(8080).catch(() => listen(0)));
} catch (error) {
  console.error(`Cannot serve on port ${chosen}: ${(error as Error).message}`);
  process.exit(1);
}
console.log(`The playground is at http://${HOST}:${(server.address() as AddressInfo).port}/ (Ctrl+C stops it)`);

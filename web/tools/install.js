// Installs the development dependencies unless they are already there. It runs on a fresh clone, so it is plain
// JavaScript and imports only from Node.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('../../', import.meta.url);

/** @param {string} path */
function readManifest(path) {
  const file = new URL(`${path}/package.json`, root);
  return existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : {};
}

if (Number.parseInt(process.versions.node, 10) < 20) {
  console.error(`Tautline needs Node.js 20 or later, and this is ${process.versions.node}.`);
  process.exit(1);
}

const pinned = Object.entries(readManifest('.').devDependencies);
if (pinned.some(([name, version]) => readManifest(`node_modules/${name}`).version !== version)) {
  console.error('Installing the development dependencies');
  const command = 'npm ci --include=dev --ignore-scripts --no-audit --no-fund';
  process.exit(spawnSync(command, { cwd: root, shell: true, stdio: 'inherit' }).status ?? 1);
}

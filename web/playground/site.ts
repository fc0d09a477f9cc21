// Builds the playground into a folder that any static host can serve, from any sub-path.

import { copyFile, cp, readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'esbuild';
import { buildManual } from '../docs/site/build.js';
import { bundleOptions, root } from '../tools/bundle.js';

const source = (path: string): string => join(root, 'web/playground', path);

async function copyMaps(outDir: string): Promise<string[]> {
  const names = (await readdir(join(root, 'maps'))).filter((name) => /\.(map|scen|poly|mesh)$/.test(name)).sort();
  await Promise.all(names.map((name) => cp(join(root, 'maps', name), join(outDir, 'maps', name))));
  return names;
}

export async function buildSite(outDir: string): Promise<void> {
  const assets = { ...bundleOptions, minify: true, outdir: join(outDir, 'assets') };
  const define = { MAP_FILES: JSON.stringify(await copyMaps(outDir)) };
  const workers = { scenario: source('scenario/worker.ts'), runner: source('code/runner.ts') };
  await Promise.all([
    build({ ...assets, entryPoints: [source('main.ts')], format: 'esm', splitting: true, define }),
    build({ ...assets, entryPoints: workers, format: 'iife', keepNames: true }),
    build({ ...assets, entryPoints: { style: source('styles/index.css') }, loader: { '.css': 'css' } }),
  ]);
  await copyFile(source('logo.svg'), join(outDir, 'assets/logo.svg'));
  await copyFile(source('index.html'), join(outDir, 'index.html'));
  await buildManual(outDir);
}

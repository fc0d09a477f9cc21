import { fileURLToPath } from 'node:url';
import type { BuildOptions } from 'esbuild';

/** The project's top folder. */
export const root = fileURLToPath(new URL('../../', import.meta.url));

/** What every bundle shares, the package's and the site's. `assets.d.ts` gives the loaders their types. */
export const bundleOptions = {
  absWorkingDir: root,
  bundle: true,
  target: 'es2022',
  loader: { '.wasm': 'base64', '.css': 'text', '.svg': 'text' },
  logLevel: 'warning',
} satisfies BuildOptions;

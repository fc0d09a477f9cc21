import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import type { BuildOptions, Plugin } from 'esbuild';

/** The project's top folder. */
export const root = fileURLToPath(new URL('../../', import.meta.url));

/** Inlines a module as a string of one character a byte. Base64 hides repeats from gzip, and is a quarter larger. */
const inlineWasm: Plugin = {
  name: 'inline-wasm',
  setup(bundler) {
    bundler.onLoad({ filter: /\.wasm$/ }, ({ path }) => ({
      contents: JSON.stringify(readFileSync(path, 'latin1')),
      loader: 'json',
    }));
  },
};

/** What every bundle shares, the package's and the site's. `assets.d.ts` gives the loaders their types. */
export const bundleOptions = {
  absWorkingDir: root,
  bundle: true,
  target: 'es2022',
  loader: { '.css': 'text', '.svg': 'text' },
  plugins: [inlineWasm],
  logLevel: 'warning',
} satisfies BuildOptions;

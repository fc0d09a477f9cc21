// The view's and the page's modules that the package does not export, bundled against the built library.
import { mkdirSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const root = fileURLToPath(new URL('../../../', import.meta.url));

const sharedLibrary = {
  name: 'shared library',
  setup: (bundler) => bundler.onResolve({ filter: /lib\/index\.js$/ }, () => ({ path: 'tautline', external: true })),
};

/** Imports modules of web/, given as 'view/cover', as one object. */
export async function internals(...modules) {
  const outfile = `${root}dist/test/${modules.join('+').replaceAll('/', '-').slice(0, 150)}.js`;
  mkdirSync(`${root}dist/test`, { recursive: true });
  const contents = modules.map((name) => `export * from './web/${name}.ts';`).join('\n');
  await build({
    stdin: { contents, resolveDir: root },
    bundle: true,
    format: 'esm',
    outfile,
    plugins: [sharedLibrary],
  });
  return import(outfile);
}

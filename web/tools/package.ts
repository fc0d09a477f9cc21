// Builds what npm ships: each entry as an ES module and as CommonJS, their types, the classic scripts and the command.
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve, sep } from 'node:path';
import { type BuildOptions, build, type Plugin } from 'esbuild';
import { bundleOptions, root } from './bundle.js';
import { ENTRIES, folderOf } from './entries.js';
import { inlineWasm, readCore } from './inline.js';

const EXTENSIONS = { esm: 'js', cjs: 'cjs' } as const;
const library = join(root, 'web/lib');

// These hold no state and never call the module, so another entry may have a copy.
const STATELESS = /^(check|trace|cells\/(layout|flow-field|move-range))\.js$/;

/** Makes the other entries import the main one, so that a program has one module and one `Grid` class. */
function shareLibrary(extension: string): Plugin {
  return {
    name: 'share-library',
    setup(bundler) {
      bundler.onResolve({ filter: /^\./ }, ({ path, resolveDir }) => {
        const target = resolve(resolveDir, path);
        const file = relative(library, target).replaceAll(sep, '/');
        if (file.startsWith('..') || STATELESS.test(file)) return undefined;
        if (file === 'index.js' || file === 'error.js') return { path: `./index.${extension}`, external: true };
        return { errors: [{ text: `Import from lib/index.js: ${path} would be a second copy of the library` }] };
      });
    },
  };
}

/** An ES module loads the text of the worker's thread only if it must. CommonJS always must, so it holds the text. */
function threadText(extension: string): Plugin {
  const found =
    extension === 'js' ? { path: './worker-text.js', external: true } : { path: join(root, 'dist/worker-text.js') };
  return { name: 'thread-text', setup: (bundler) => bundler.onResolve({ filter: /\/worker-text\.js$/ }, () => found) };
}

/** Keeps the names of the public classes through minifying. esbuild's own way would also keep every function's. */
const nameClasses: Plugin = {
  name: 'name-classes',
  setup(bundler) {
    const index = readFileSync(join(library, 'index.ts'), 'utf8');
    const named = (opening: string, name: string) =>
      new RegExp(`\\b${name}\\b`).test(index) ? `${opening} static name = '${name}';` : opening;
    bundler.onLoad({ filter: /[\\/]web[\\/]lib[\\/].*\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, 'utf8').replace(/^export (?:abstract )?class (\w+)[^;]*?\{$/gm, named),
      loader: 'ts',
    }));
  },
};

/** Node prints the line that an error was thrown from, so lines are kept short. Base64 gets whole lines, as breaks cost bytes. */
const keepBase64Whole: Plugin = {
  name: 'keep-base64-whole',
  setup(bundler) {
    bundler.onEnd(({ outputFiles = [] }) => {
      for (const { path, text } of outputFiles) {
        mkdirSync(dirname(path), { recursive: true });
        writeFileSync(path, text.replace(/(?<!\\)\\\n/g, '').replace(/"[\w+/=]{1000,}"/g, '\n$&\n'));
      }
    });
  },
};

/** For a bundle that holds the library itself. */
function withLibrary(slim: boolean): BuildOptions {
  return { minify: true, lineLimit: 700, write: false, plugins: [inlineWasm({ slim }), nameClasses, keepBase64Whole] };
}

function buildEntry(entry: string, format: keyof typeof EXTENSIONS) {
  const extension = EXTENSIONS[format];
  const isLibrary = entry === 'index' || entry === 'slim';
  return build({
    ...bundleOptions,
    entryPoints: [`web/${folderOf(entry)}/index.ts`],
    outfile: `dist/${entry}.${extension}`,
    format,
    // For CommonJS, 'node' lists the exports where an `import` of the file can find them.
    platform: format === 'cjs' ? 'node' : 'browser',
    // Lit's build for servers works in a page too, and lets the element be imported where there is no document.
    // fflate's build for Node imports its threads, which a bundler could not resolve for a page.
    alias: { 'lit-html': './node_modules/lit-html/node/lit-html.js', fflate: 'fflate/browser' },
    mainFields: ['module', 'main'],
    ...(isLibrary ? withLibrary(entry === 'slim') : { plugins: [threadText(extension), shareLibrary(extension)] }),
    define: { IS_ES_MODULE: `${format === 'esm'}`, ...(format === 'cjs' && { 'import.meta.url': 'undefined' }) },
  });
}

/** The worker's thread, which is sent the compiled module, as a script and as a module that holds its text. */
async function buildThread() {
  const outfile = 'dist/worker-thread.js';
  await build({ ...bundleOptions, ...withLibrary(true), entryPoints: ['web/worker/thread/main.ts'], outfile });
  const text = JSON.stringify(readFileSync(join(root, outfile), 'utf8'));
  writeFileSync(join(root, 'dist/worker-text.js'), `export const text = ${text};\n`);
}

function buildCommand() {
  return build({
    ...bundleOptions,
    entryPoints: ['web/cli/main.ts'],
    outfile: 'dist/cli.js',
    format: 'esm',
    platform: 'node',
    plugins: [shareLibrary('js')],
  });
}

/** Either script may come first, and each adds its names to the one global. */
function buildClassicScript(name: string, entry: string) {
  return build({
    ...bundleOptions,
    ...withLibrary(false),
    stdin: {
      contents: `import * as entry from './${folderOf(entry)}/index.js';
        globalThis.Tautline = { ...entry, ...globalThis.Tautline };`,
      resolveDir: join(root, 'web'),
    },
    outfile: `dist/${name}.global.js`,
    format: 'iife',
  });
}

/** The declarations count as CommonJS, and each entry re-exports them, so a program that uses both sees one set. */
function buildTypes() {
  const types = join(root, 'dist/types');
  rmSync(types, { recursive: true, force: true });
  const compiler = join(root, 'node_modules/typescript/bin/tsc');
  execFileSync(process.execPath, [compiler, '-p', 'web/tools/tsconfig.types.json'], { cwd: root, stdio: 'inherit' });
  writeFileSync(join(types, 'package.json'), '{ "type": "commonjs" }\n');
  for (const entry of ENTRIES) {
    const index = `./types/${folderOf(entry)}/index`;
    const hasDefault = /^export (\* as )?default /m.test(readFileSync(join(root, 'dist', `${index}.d.ts`), 'utf8'));
    const named = `export * from '${index}.js';\n`;
    writeFileSync(
      join(root, `dist/${entry}.d.ts`),
      hasDefault ? `${named}export { default } from '${index}.js';\n` : named,
    );
    // In CommonJS, TypeScript takes the module itself for its default.
    writeFileSync(join(root, `dist/${entry}.d.cts`), named);
  }
}

export async function buildPackage(): Promise<void> {
  await buildThread();
  await Promise.all([
    ...ENTRIES.flatMap((entry) => [buildEntry(entry, 'esm'), buildEntry(entry, 'cjs')]),
    buildCommand(),
    buildClassicScript('tautline', 'index'),
    buildClassicScript('embed', 'embed'),
  ]);
  writeFileSync(join(root, 'dist/core.wasm'), readCore().module);
  buildTypes();
}

// Runs each example of the README and the guide, and holds what it logs to the comment beside the call.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('../../', import.meta.url));

for (const page of ['README.md', 'web/docs/guide.md']) {
  const examples = [...readFileSync(root + page, 'utf8').matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);

  test.each(examples.map((code, i) => [i + 1, code]))(`example %i of ${page} logs what it says`, (_, code) => {
    const said = [...code.matchAll(/^console\.log\(.*\); \/\/ (.*)$/gm)].map(([, text]) => text);
    const env = { ...process.env, FORCE_COLOR: '0' };
    const logged = execFileSync(process.execPath, ['--input-type=module', '-e', code], { cwd: root, env });
    expect(said.length).toBeGreaterThan(0);
    expect(String(logged).trim().split('\n')).toEqual(said);
  });
}

// Prints the path of a Chromium for the tests: $CHROMIUM, or the first that is found.
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome'];
const APPLICATIONS = ['Chromium', 'Google Chrome'].map((name) => `/Applications/${name}.app/Contents/MacOS/${name}`);

const folders = (process.env.PATH ?? '').split(delimiter);
const onPath = NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
const found = process.env.CHROMIUM || [...onPath, ...APPLICATIONS].find((path) => existsSync(path));
if (!found) {
  console.error('Missing: Chromium. Install it, or set CHROMIUM to the path of a Chromium or Chrome.');
  process.exit(1);
}
console.log(found);

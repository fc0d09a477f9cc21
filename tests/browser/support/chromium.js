import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

const finder = fileURLToPath(new URL('../../../web/tools/chromium.js', import.meta.url));

/** Starts the machine's Chromium, headless. */
export function launchChromium() {
  const executablePath = execFileSync(process.execPath, [finder], { encoding: 'utf8' }).trim();
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

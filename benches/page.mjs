// Prints how long a script's Normal bots think in headless Chromium, and how long the frames are meanwhile.
// Usage: CHROMIUM=/usr/bin/chromium node benches/page.mjs FOLDER, where `felt320 web --editor` has written FOLDER.

import { readFile } from "node:fs/promises";
import process from "node:process";
import { deflateSync } from "node:zlib";
import { launch, open, serve } from "../.ci/chromium.mjs";

const GAMES = ["crazy-eights", "go-fish", "hearts", "bazaar"];
const SECONDS = 20;
/** A frame in which nobody thinks is shorter than this. A decision is a run of frames that are not. */
const THINKING_MS = 5;
/** Pressed in turn, these make some move for the person in each of the games. */
const KEYS = ["Enter", "Enter", "ArrowRight", "Enter", "d", "p", "r"];

const server = await serve(process.argv[2]);
const browser = await launch();

/** @param {number[]} values @returns {string} */
function spread(values) {
  const at = (/** @type {number} */ share) => values.toSorted((a, b) => a - b)[Math.floor(share * (values.length - 1))]?.toFixed(0);
  return `median ${at(0.5)} ms, longest ${at(1)} ms, of ${values.length}`;
}

for (const game of GAMES) {
  const page = await browser.newPage();
  const text = await readFile(new URL(`../src/script/games/${game}.lua`, import.meta.url));
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    globalThis.times = [];
    globalThis.requestAnimationFrame = (run) =>
      request((now) => {
        const began = performance.now();
        run(now);
        globalThis.times.push([began, performance.now()]);
      });
  });
  await open(page, `${server.url}play.html?seed=1#v1.${deflateSync(text).toString("base64url")}`);
  await page.waitForTimeout(2000);
  await page.evaluate(() => (globalThis.times = []));
  for (let press = 0; press < 3 * SECONDS; press++) {
    await page.keyboard.press(KEYS[press % KEYS.length]);
    await page.waitForTimeout(333);
  }
  const [decisions, frames] = [[], []];
  let since;
  for (const [began, ended] of await page.evaluate(() => globalThis.times)) {
    if (ended - began >= THINKING_MS) {
      since ??= began;
      frames.push(ended - began);
    } else if (since !== undefined) {
      if (began - since > 50) decisions.push(began - since);
      since = undefined;
    }
  }
  console.log(`${game}: decisions ${spread(decisions)}; their frames ${spread(frames)}`);
  await page.close();
}
await browser.close();
server.close();

// Reloads the workshop's page in mid-duel, and goes on with the duel and its options.
// Arguments: the built folder, and the canvas pixels of the duel's Options and of Reduced motion there.

import assert from "node:assert/strict";
import process from "node:process";
import { launch, open, serve, until } from "./chromium.mjs";

/** Long enough that the next press is no double click, and finds the screen at rest. */
const PAUSE_MS = 900;

const [site, ...pixels] = process.argv.slice(2);
const server = await serve(site);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 640, height: 400 } });

/** @param {string} kind @returns {Promise<[string, string][]>} */
async function records(kind) {
  const all = await page.evaluate(() => Object.entries(localStorage));
  return all.filter(([key]) => key.includes(`\t${kind}\t`));
}

/** The actions of the only saved duel. @returns {Promise<string[]>} */
async function actions() {
  const saves = await records("duel/matches");
  assert.ok(saves.length <= 1, "a second duel was begun");
  return saves[0]?.[1].match(/"[01] [^"\\]+/g) ?? [];
}

/** @param {string} key @returns {Promise<void>} */
async function press(key) {
  await page.waitForTimeout(PAUSE_MS);
  await page.keyboard.press(key);
}

/** Ends turns until the duel has more actions of the player's than `before`. @param {string[]} before @returns {Promise<void>} */
async function playOn(before) {
  const own = (/** @type {string[]} */ all) => all.filter((action) => action.startsWith('"0')).length;
  await until("a saved turn", async () => {
    await press("e");
    return own(await actions()) > own(before);
  });
}

/** @param {boolean} expected @returns {Promise<void>} */
async function toggleReducedMotion(expected) {
  await press("Escape");
  for (const at of [0, 2]) {
    await page.waitForTimeout(PAUSE_MS);
    await page.mouse.click(2 * Number(pixels[at]), 2 * Number(pixels[at + 1]));
  }
  await until("the options", async () => (await records("preferences"))[0]?.[1].includes(`reduced_motion:${expected}`));
}

try {
  await open(page, server.url);
  await press("p");
  await playOn([]);
  await toggleReducedMotion(true);
  const before = await actions();

  await open(page, server.url);
  await press("p");
  await press("Enter");
  await playOn(before);
  assert.deepEqual((await actions()).slice(0, before.length), before);
  // It goes off only if the page has read that it was on.
  await toggleReducedMotion(false);
  console.log(`the duel went on after ${before.length} actions`);
} finally {
  await browser.close();
  server.close();
}

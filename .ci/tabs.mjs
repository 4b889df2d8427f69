// Plays Last Card in several pages that share one storage, and with storage full and forbidden.
// Arguments: the built folder, and the folder that tests/suite/tabs.rs has prepared.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { launch, open, serve } from "./chromium.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContext} Context */

const PREFIX = "felt320\t1\t";
/** Long enough that the next press is no double click, and finds the screen at rest. */
const PAUSE_MS = 800;
const MOST_TRIES = 40;
const OPTIONS_BUTTON = { x: 195, y: 169 };
const REDUCED_MOTION = { x: 100, y: 111 };

const [site, prepared] = process.argv.slice(2);
const server = await serve(site);
const browser = await launch();

/** @returns {Promise<Context>} */
function newProfile() {
  return browser.newContext({ viewport: { width: 640, height: 400 } });
}

/** @param {Context} profile @returns {Promise<Page>} */
async function openTab(profile) {
  const page = await profile.newPage();
  await open(page, `${server.url}?seed=5`);
  await page.waitForTimeout(PAUSE_MS);
  return page;
}

/** The records of a kind, by name.
 * @param {Page} page @param {string} kind @returns {Promise<Record<string, any>>} */
async function records(page, kind) {
  const start = `${PREFIX}last-card/${kind}\t`;
  const entries = await page.evaluate(() => Object.entries(localStorage));
  const ofKind = entries.filter(([key]) => key.startsWith(start));
  return Object.fromEntries(ofKind.map(([key, value]) => [key.slice(start.length), JSON.parse(value.split("\n")[1])]));
}

/** @param {Page} page @param {string} key @returns {Promise<void>} */
async function press(page, key) {
  await page.keyboard.press(key);
  await page.waitForTimeout(PAUSE_MS);
}

/** @param {Page} page @param {{x: number, y: number}} pixel @returns {Promise<void>} */
async function click(page, pixel) {
  await page.mouse.click(2 * pixel.x, 2 * pixel.y);
  await page.waitForTimeout(PAUSE_MS);
}

/** Presses `key` until the stored matches change, and returns them.
 * @param {Page} page @param {string} key @returns {Promise<Record<string, any>>} */
async function move(page, key) {
  const before = JSON.stringify(await records(page, "matches"));
  for (let tries = 0; tries < MOST_TRIES; tries++) {
    await press(page, key);
    const after = await records(page, "matches");
    if (JSON.stringify(after) !== before) return after;
  }
  throw new Error(`pressing ${key} saved nothing`);
}

/** Waits for the notice whose middle is in the file `name`.
 * @param {Page} page @param {string} name @returns {Promise<void>} */
async function showsNotice(page, name) {
  const expected = [...(await readFile(join(prepared, name)))];
  /** @param {number[]} bytes @returns {boolean} */
  const same = (bytes) => {
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(100, 19, 120, 8);
    return data.every((byte, i) => byte === bytes[i]);
  };
  await page.waitForFunction(same, expected, { polling: 100, timeout: 60_000 });
  console.log(`${name} storage: told`);
}

/** @returns {Promise<void>} */
async function staleTabsLoseNoMatch() {
  const profile = await newProfile();
  const first = await openTab(profile);
  const early = await readFile(join(prepared, "early"), "utf8");
  await first.evaluate(([key, value]) => localStorage.setItem(key, value), [`${PREFIX}last-card/matches\ta`, `0\n${early}`]);
  await first.reload();
  const staleTable = await openTab(profile);
  await press(staleTable, "c");
  const staleTitle = await openTab(profile);

  await press(first, "c");
  const drawn = (await move(first, "d")).a;
  await first.close();
  assert.ok(Math.abs(drawn.saved - Date.now() / 1000) < 600, "the match is dated");

  await press(staleTitle, "c");
  const continued = await move(staleTitle, "Enter");
  await staleTitle.close();
  assert.deepEqual(Object.keys(continued), ["a"]);
  assert.deepEqual(continued.a.rounds[1].slice(0, drawn.rounds[1].length), drawn.rounds[1]);
  console.log("a stale title: caught up");

  await staleTable.waitForTimeout(PAUSE_MS);
  const newest = (await records(staleTable, "matches")).a;
  const both = await move(staleTable, "Enter");
  assert.equal(Object.keys(both).length, 2);
  assert.deepEqual(both.a, newest);
  const results = Object.values(await records(staleTable, "results"));
  assert.deepEqual(results.map((tally) => tally.rounds), [1]);
  console.log("a stale table: both kept");
  await profile.close();
}

/** @returns {Promise<void>} */
async function optionsMerge() {
  const profile = await newProfile();
  const first = await openTab(profile);
  await click(first, OPTIONS_BUTTON);
  const second = await openTab(profile);
  await click(second, OPTIONS_BUTTON);
  await click(first, REDUCED_MOTION);
  await press(second, "ArrowRight");
  const isMerged = (/** @type {string} */ key) => /"fast".*"reduced_motion":true/.test(localStorage.getItem(key) ?? "");
  await first.waitForFunction(isMerged, `${PREFIX}last-card/settings\t1`, { polling: 100 });
  console.log("options: merged");
  await profile.close();
}

/** @returns {Promise<void>} */
async function fullStorageIsToldAndRetried() {
  const profile = await newProfile();
  const page = await openTab(profile);
  await page.evaluate(() => {
    for (let size = 2 ** 24; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // There may still be room for half as much.
      }
    }
  });
  await page.keyboard.press("Enter");
  await showsNotice(page, "full");
  await page.evaluate(() => localStorage.removeItem("filler"));
  assert.equal(Object.keys(await move(page, "d")).length, 1);
  await profile.close();
}

/** @returns {Promise<void>} */
async function forbiddenStorageIsTold() {
  const profile = await newProfile();
  await profile.addInitScript(() => {
    Object.defineProperty(globalThis, "localStorage", {
      get() {
        throw new DOMException("Access is denied for this document.", "SecurityError");
      },
    });
  });
  const page = await openTab(profile);
  await page.keyboard.press("Enter");
  await showsNotice(page, "forbidden");
  await profile.close();
}

try {
  await staleTabsLoseNoMatch();
  await optionsMerge();
  await fullStorageIsToldAndRetried();
  await forbiddenStorageIsTold();
} finally {
  await browser.close();
  server.close();
}

// Plays Last Card in several pages that share one storage, and with storage damaged, full and forbidden.
// Arguments: the built folder, and the folder that tests/suite/host/tabs.rs has prepared.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { launch, open, serve, until } from "./chromium.mjs";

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
  await plant(first, ["a"]);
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
  const isMerged = (/** @type {string} */ key) => /speed:fast.*reduced_motion:true/.test(localStorage.getItem(key) ?? "");
  await first.waitForFunction(isMerged, `${PREFIX}preferences\t1`, { polling: 100 });
  console.log("options: merged");
  await profile.close();
}

/** Stores a match under each of `names`. @param {Page} page @param {string[]} names @returns {Promise<void>} */
async function plant(page, names) {
  const early = await readFile(join(prepared, "early"), "utf8");
  const entries = names.map((name, serial) => [`${PREFIX}last-card/matches\t${name}`, `${serial}\n${early}`]);
  await page.evaluate((all) => all.forEach(([key, value]) => localStorage.setItem(key, value)), entries);
}

/** Whichever record is spoilt, the other match is continued and saved, and the spoilt one is kept.
 * @returns {Promise<void>} */
async function damageStaysWithItsRecord() {
  const ways = [["a", "\ud800"], ["b", "1\n{\ud800"], ["b", ""], ["settings", "x"], ["counter", "x"]];
  for (const [victim, value] of ways) {
    const profile = await newProfile();
    const page = await openTab(profile);
    await plant(page, ["a", "b"]);
    const key = { settings: `${PREFIX}last-card/settings\t2`, counter: PREFIX }[victim] ?? `${PREFIX}last-card/matches\t${victim}`;
    await page.evaluate((entry) => localStorage.setItem(...entry), [key, value]);
    await open(page, server.url);
    await press(page, "c");
    const other = `${PREFIX}last-card/matches\t${victim === "b" ? "a" : "b"}`;
    await until(`a save beside ${victim}`, async () => {
      await press(page, "d");
      return page.evaluate((name) => localStorage.getItem(name).includes('"saved"'), other);
    });
    assert.ok(await page.evaluate((name) => name in localStorage, key));
    const serial = await page.evaluate((name) => parseInt(localStorage.getItem(name)), other);
    assert.ok(serial >= 1, "the match that was played on is not the latest");
    await profile.close();
  }
  console.log("a damaged record: the others open");
}

/** @returns {Promise<void>} */
async function aMatchIsDeletedFromFullStorage() {
  const profile = await newProfile();
  const page = await openTab(profile);
  await plant(page, ["a"]);
  await fill(page);
  await press(page, "c");
  await page.waitForTimeout(3 * PAUSE_MS);
  // A move that cannot be saved, and then the way to Delete.
  await press(page, "d");
  await press(page, "Escape");
  for (const pixel of JSON.parse(await readFile(join(prepared, "delete"), "utf8"))) {
    await page.waitForTimeout(PAUSE_MS);
    await click(page, pixel);
  }
  assert.deepEqual(await records(page, "matches"), {});
  console.log("full storage: a match is deleted");
  await profile.close();
}

/** @param {Page} page @returns {Promise<void>} */
function fill(page) {
  return page.evaluate(() => {
    for (let size = 2 ** 24; size >= 1; size /= 2) {
      try {
        localStorage.setItem("filler", (localStorage.getItem("filler") ?? "") + "x".repeat(size));
      } catch {
        // There may still be room for half as much.
      }
    }
  });
}

/** @returns {Promise<void>} */
async function fullStorageIsToldAndRetried() {
  const profile = await newProfile();
  const page = await openTab(profile);
  await fill(page);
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
  await damageStaysWithItsRecord();
  await fullStorageIsToldAndRetried();
  await aMatchIsDeletedFromFullStorage();
  await forbiddenStorageIsTold();
} finally {
  await browser.close();
  server.close();
}

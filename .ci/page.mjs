// Checks the page around the game: loading, failing to load, the cache, and being in a frame.
// Argument: the built folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { cp, mkdtemp, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import process from "node:process";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";
import { launch, open, serve } from "./chromium.mjs";

const [site] = process.argv.slice(2);
const server = await serve(site);
const browser = await launch();
const says = (page, words) => page.getByText(words).waitFor();

async function recoversFromAMissingFile(name, words) {
  const page = await browser.newPage();
  await page.route(`**/${name}*`, (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.goto(server.url);
  await says(page, words);
  await page.getByText("Try again").click();
  await page.waitForFunction(() => document.querySelector("canvas").width === 320);
  assert.ok(await page.locator("#status").isHidden());
  await page.close();
}

/** The tutorial's server says nothing of caching, so a browser keeps a file for a tenth of its age.
 * @returns {Promise<void>} */
async function runsARebuiltGameAfterAReload() {
  const copy = await mkdtemp(join(tmpdir(), "site-"));
  await cp(site, copy, { recursive: true });
  await utimes(join(copy, "game.wasm"), 1e9, 1e9);
  const python = spawn("python3", ["-u", "-m", "http.server", "--bind", "127.0.0.1", "--directory", copy, "0"]);
  try {
    const [line] = await once(createInterface(python.stdout), "line");
    const page = await browser.newPage();
    await open(page, line.match(/http:\S+\//)[0]);
    await writeFile(join(copy, "game.wasm"), "a later build, which shows by failing");
    await page.reload();
    await says(page, "The game could not start");
    await page.close();
  } finally {
    python.kill();
    await rm(copy, { recursive: true });
  }
}

/** @param {string} vendor @param {string} outerUrl @returns {Promise<boolean>} */
async function warnsOfItsFrame(vendor, outerUrl) {
  const page = await browser.newPage();
  await page.addInitScript((value) => Object.defineProperty(navigator, "vendor", { value }), vendor);
  await page.goto(`${outerUrl}felt320-licences.txt`);
  await page.setContent(`<iframe src="${server.url}" width="640" height="400"></iframe>`);
  const frame = await (await page.waitForSelector("iframe")).contentFrame();
  await frame.waitForFunction(() => document.querySelector("canvas")?.width === 320);
  await page.waitForTimeout(1000);
  // Play, which saves the deal.
  await page.mouse.click(8 + 2 * 60, 8 + 2 * 152);
  await frame.waitForFunction(() => localStorage.length > 0);
  const isWarned = await frame.getByText("forgets games that are saved in a frame").isVisible();
  await page.close();
  return isWarned;
}

await runsARebuiltGameAfterAReload();
const otherSite = await serve(site);
assert.ok(await warnsOfItsFrame("Apple Computer, Inc.", otherSite.url));
assert.ok(!(await warnsOfItsFrame("Apple Computer, Inc.", server.url)));
assert.ok(!(await warnsOfItsFrame("Google Inc.", otherSite.url)));
otherSite.close();
await recoversFromAMissingFile("game.wasm", "answered 404 for game.wasm");
await recoversFromAMissingFile("page.js", "page.js is missing");

const page = await browser.newPage();
await page.route("**/game.wasm", () => {}, { times: 1 });
await page.goto(server.url);
await says(page, "Loading");
await page.goto(pathToFileURL(join(site, "index.html")).href);
await says(page, "Put it on a web server");

const body = await readFile(join(site, "page.js"));
await page.route("**/page.js*", (route) => route.fulfill({ body, contentType: "text/plain" }), { times: 1 });
await open(page, server.url);

const outer = `<body style="height: 3000px"><iframe src="${server.url}" width="640" height="400"></iframe>`;
await page.route("**/outer.html", (route) => route.fulfill({ body: outer, contentType: "text/html" }));
await page.goto(`${server.url}outer.html`);
await page.frameLocator("iframe").locator("#status").waitFor({ state: "hidden" });
for (const [x, scrolls] of [[300, false], [900, true]]) {
  await page.mouse.move(x, 200);
  await page.mouse.wheel(0, 120);
  await page.waitForTimeout(700);
  assert.equal(await page.evaluate(() => scrollY > 0), scrolls);
}
console.log("the page loads, fails and scrolls as it should");
await browser.close();
server.close();

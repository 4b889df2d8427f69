// Checks the page around the game: loading, failing to load, and being in a frame.
// Argument: the built folder.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { launch, open, serve } from "./chromium.mjs";

const [site] = process.argv.slice(2);
const server = await serve(site);
const browser = await launch();
const says = (page, words) => page.getByText(words).waitFor();

async function recoversFromAMissingFile(name, words) {
  const page = await browser.newPage();
  await page.route(`**/${name}`, (route) => route.fulfill({ status: 404 }), { times: 1 });
  await page.goto(server.url);
  await says(page, words);
  await page.getByText("Try again").click();
  await page.waitForFunction(() => document.querySelector("canvas").width === 320);
  assert.ok(await page.locator("#status").isHidden());
  await page.close();
}

await recoversFromAMissingFile("game.wasm", "answered 404 for game.wasm");
await recoversFromAMissingFile("page.js", "page.js is missing");

const page = await browser.newPage();
await page.route("**/game.wasm", () => {}, { times: 1 });
await page.goto(server.url);
await says(page, "Loading");
await page.goto(pathToFileURL(join(site, "index.html")).href);
await says(page, "Put it on a web server");

const body = await readFile(join(site, "page.js"));
await page.route("**/page.js", (route) => route.fulfill({ body, contentType: "text/plain" }), { times: 1 });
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

// Plays the game that `felt320 new` writes, in Chromium: its music starts at the first click and
// loops, and its save outlives a reload. Argument: the built folder.

import assert from "node:assert/strict";
import process from "node:process";
import { launch, open, serve } from "./chromium.mjs";

const server = await serve(process.argv[2]);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 640, height: 400 } });
await page.addInitScript(() => {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    if (this.loop) globalThis.music = this;
    start.call(this);
  };
});
const click = (x, y) => page.mouse.click(2 * x, 2 * y, { delay: 40 });
const save = () => page.evaluate(() => Object.entries(localStorage).find(([key]) => key.endsWith("\tgame"))?.[1]);
const cardsInStock = async () => (await save()).split("stock")[1].split("pile")[0].split("rank").length - 1;

/** Presses the title's button at height `y`, and draws a card. */
async function drawAfter(y) {
  const before = await save();
  await click(160, y);
  await page.waitForFunction(() => globalThis.music?.context.state === "running");
  await page.waitForTimeout(4000);
  await click(132, 155);
  await page.waitForFunction((old) => Object.values(localStorage).some((text) => text.includes("stock") && text !== old), before);
}

await open(page, `${server.url}?seed=5`);
assert.equal(await page.evaluate(() => globalThis.music), undefined);
await drawAfter(151);
assert.equal(await cardsInStock(), 15);
await open(page, server.url);
await drawAfter(131);
assert.equal(await cardsInStock(), 14);
await browser.close();
server.close();

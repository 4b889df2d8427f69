// Plays a turn of Last Card in headless Chromium, and compares each frame with the native one.
// Arguments: the built folder, the folder of expected frames, and the canvas pixel to tap.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import process from "node:process";
import { chromium } from "playwright-core";

const [site, frames, x, y] = process.argv.slice(2);
const types = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
const server = createServer(async (request, response) => {
  const name = basename(request.url.split("?")[0]) || "index.html";
  response.setHeader("content-type", types[extname(name)] ?? "text/plain");
  response.end(await readFile(join(site, name)).catch(() => ""));
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM,
  args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
});
const page = await browser.newPage({ viewport: { width: 700, height: 500 }, hasTouch: true });
page.on("pageerror", (error) => {
  throw error;
});
await page.addInitScript(() => {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    globalThis.heard = true;
    start.call(this);
  };
});

async function shows(name) {
  const expected = [...(await readFile(join(frames, name)))];
  const same = (bytes) => document.querySelector("canvas").getContext("2d").getImageData(0, 0, 320, 200).data.every((byte, i) => byte === bytes[i]);
  await page.waitForFunction(same, expected, { polling: 250, timeout: 60_000 });
  console.log(`${name}: identical`);
}

async function open() {
  await page.goto(`http://127.0.0.1:${server.address().port}/?seed=5`);
  await page.waitForFunction(() => document.querySelector("canvas").width === 320);
}

await open();
await page.keyboard.press("Enter");
await shows("dealt");
await page.mouse.move(30 + 2 * x, 50 + 2 * y);
await shows("hovered");
await page.touchscreen.tap(30 + 2 * x, 50 + 2 * y);
await shows("played");
await page.waitForFunction(() => globalThis.heard);
await open();
await page.keyboard.press("c");
await shows("resumed");
await browser.close();
server.close();

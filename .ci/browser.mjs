// Plays a turn of Last Card in headless Chromium, and compares each frame with the native one.
// Arguments: the built folder, the folder of expected frames, and the canvas pixel to click.

import { join } from "node:path";
import process from "node:process";
import { launch, open, serve, shows } from "./chromium.mjs";

const [site, frames, x, y] = process.argv.slice(2);
const server = await serve(site);
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 700, height: 500 } });
await page.addInitScript(() => {
  const start = AudioBufferSourceNode.prototype.start;
  AudioBufferSourceNode.prototype.start = function () {
    globalThis.heard = true;
    start.call(this);
  };
});

await open(page, `${server.url}?seed=5`);
await page.keyboard.press("Enter");
await shows(page, join(frames, "dealt"));
await page.mouse.move(30 + 2 * x, 50 + 2 * y);
await shows(page, join(frames, "hovered"));
// Neither a middle click nor the second half of a double click does anything.
await page.mouse.click(30 + 2 * x, 50 + 2 * y, { button: "middle" });
await page.mouse.dblclick(30 + 2 * x, 50 + 2 * y, { delay: 60 });
await page.mouse.move(0, 0);
await shows(page, join(frames, "played"));
await page.waitForFunction(() => globalThis.heard);
await open(page, `${server.url}?seed=5`);
await page.keyboard.press("c");
await shows(page, join(frames, "resumed"));
await browser.close();
server.close();

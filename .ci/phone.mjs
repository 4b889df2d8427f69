// Plays a match of Last Card by touch on two phones, with taps that stray by up to a millimetre,
// and compares the picture after each tap with the native one.
// Arguments: the built folder, and the folder of script.json and the expected frames.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { launch, open, serve, shows } from "./chromium.mjs";

/** In CSS pixels. */
const MILLIMETRE = 6.3;
/** Slower than a double tap. */
const BETWEEN_TAPS = 520;

const [site, folder] = process.argv.slice(2);
const { storage, taps } = JSON.parse(await readFile(join(folder, "script.json"), "utf8"));
const server = await serve(site);
const browser = await launch();

/** Checks that the picture is centred and fills one side of the screen, and returns where it is. */
async function picture(page) {
  const { width, height } = page.viewportSize();
  await page.waitForFunction(([width, height]) => {
    const box = document.querySelector("canvas").getBoundingClientRect();
    const fills = Math.min(width - box.width, height - box.height) < 1 && box.width <= width + 0.5 && box.height <= height + 0.5;
    const centred = Math.abs(2 * box.x + box.width - width) < 2 && Math.abs(2 * box.y + box.height - height) < 2;
    return fills && centred && box.height > box.width === height > width && visualViewport.scale === 1;
  }, [width, height]);
  return page.locator("canvas").boundingBox();
}

function onScreen(box, [x, y]) {
  const [across, down] = box.height > box.width ? [1 - (y + 0.5) / 200, (x + 0.5) / 320] : [(x + 0.5) / 320, (y + 0.5) / 200];
  return { x: box.x + across * box.width, y: box.y + down * box.height };
}

async function play(width, height) {
  const context = await browser.newContext({ viewport: { width, height }, deviceScaleFactor: 3, isMobile: true, hasTouch: true });
  await context.addInitScript((records) => Object.assign(localStorage, records), storage);
  const page = await context.newPage();
  await open(page, `${server.url}?seed=5`);
  await page.setViewportSize({ width: height, height: width });
  await picture(page);
  await page.setViewportSize({ width, height });
  const box = await picture(page);

  const session = await context.newCDPSession(page);
  const touch = (type, ...touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const thumb = { x: 3, y: 3, id: 0 };
  for (const [n, tap] of taps.entries()) {
    const { x, y } = onScreen(box, tap);
    const finger = { x: x + MILLIMETRE * Math.cos(n * 2.4), y: y + MILLIMETRE * Math.sin(n * 2.4), id: 1 };
    // Some taps are held, some roll, and some are made while a thumb rests on the margin.
    const resting = n % 5 === 1 ? [thumb] : [];
    if (resting.length > 0) await touch("touchStart", thumb);
    await touch("touchStart", ...resting, finger);
    if (n % 5 === 2) await page.waitForTimeout(650);
    if (n % 5 === 3) await touch("touchMove", { ...finger, x: finger.x + 9, y: finger.y - 4 });
    await touch("touchEnd");
    await shows(page, join(folder, `tap-${n}`));
    await page.waitForTimeout(BETWEEN_TAPS);
  }
  assert.ok(taps.length > 20);
  console.log(`${width}x${height}: ${taps.length} taps, each as meant`);
}

await Promise.all([play(390, 664), play(750, 340)]);

const tablet = await browser.newPage({ viewport: { width: 600, height: 960 }, isMobile: true, hasTouch: true });
await open(tablet, server.url);
assert.ok((await picture(tablet)).height > 950);
await browser.close();
server.close();

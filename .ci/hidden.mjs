// A host hides their tab to send the link, and the server restarts meanwhile. The tab must connect again
// with no frames from the browser, and the friend's link may end in a sentence's full stop. Then the
// friend opens the link again in a second tab, and has their seat although the browser answers for the first.
// Arguments: the built folder, and the program. It writes in the working folder.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import process from "node:process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, open, until } from "./chromium.mjs";

/** @typedef {{page: import("playwright-core").Page, room?: any, member?: number, welcomes: number}} Player */

const PAUSE_MS = 1100;
const WITH_FRIENDS = [255, 152];
const JOIN = [228, 170];
const START = [260, 184];

const [site, program] = process.argv.slice(2);
const browser = await launch();
/** @type {import("node:child_process").ChildProcess | undefined} */ let server;

/** @param {string} listen @returns {Promise<string>} */
async function serve(listen) {
  server = spawn(program, ["serve", "--listen", listen, "--site", site, "--data-dir", "data"]);
  const [address] = await once(createInterface(server.stdout), "line");
  return address;
}

/** @returns {Promise<import("playwright-core").BrowserContext>} */
const newDevice = () => browser.newContext({ viewport: { width: 640, height: 400 } });

/** @param {import("playwright-core").BrowserContext} device @param {string} url @param {number[][]} clicks
 * @returns {Promise<Player>} */
async function visit(device, url, clicks) {
  /** @type {Player} */
  const player = { page: await device.newPage(), welcomes: 0 };
  player.page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => {
      const message = JSON.parse(String(payload));
      player.welcomes += Number(message.type === "welcome");
      if (message.type === "welcome") player.member = message.member;
      if (message.type === "room") player.room = message;
    }),
  );
  await open(player.page, url);
  for (const [x, y] of clicks) {
    await sleep(PAUSE_MS);
    await player.page.mouse.click(2 * x, 2 * y);
  }
  await until("a room", () => player.room);
  return player;
}

/** Does to a page what hiding its tab does. Playwright keeps every real tab visible.
 * @param {Player} player @returns {Promise<void>} */
function hide({ page }) {
  return page.evaluate(() => {
    globalThis.requestAnimationFrame = () => 0;
    Object.defineProperty(document, "hidden", { value: true });
    document.dispatchEvent(new Event("visibilitychange"));
  });
}

try {
  const address = await serve("127.0.0.1:0");
  const host = await visit(await newDevice(), address, [WITH_FRIENDS, JOIN]);
  await until("the link", () => host.page.url().includes("room="));
  const link = host.page.url();
  await hide(host);
  server.kill("SIGKILL");
  await sleep(2 * PAUSE_MS);
  await serve(new URL(address).host);
  await until("the hidden tab to connect again", () => host.welcomes === 2);

  const friend = await visit(await newDevice(), `${link}.`, [JOIN]);
  assert.equal(friend.room.owner, 1);
  assert.deepEqual(friend.room.members.map(({ presence }) => presence), ["here", "here"]);

  await open(host.page, link);
  await until("the host", () => host.welcomes === 3);
  await sleep(2 * PAUSE_MS);
  await host.page.mouse.click(2 * START[0], 2 * START[1]);
  await until("the deal", () => friend.room.match);
  await hide(friend);
  const secondTab = await visit(friend.page.context(), link, [JOIN]);
  assert.deepEqual([secondTab.member, secondTab.room.members.length], [friend.member, 2]);
  console.log("a hidden tab: connected again, and gave way to a new one");
} finally {
  server?.kill("SIGKILL");
  await browser.close();
}

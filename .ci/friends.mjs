// A desktop browser, a phone, a window and a terminal play one match, through a reload and a restart.
// Arguments: the built folder, and the program. It needs a display, and writes in the working folder.

import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import process from "node:process";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { launch, open, until } from "./chromium.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** What a page has been sent, and how much it has done.
 * @typedef {{page: Page, room?: any, view?: any, acts: number, welcomes: any[]}} Player */

/** Long enough that the next press is no double click. */
const PAUSE_MS = 550;
const MOST_TRIES = 1200;
const WITH_FRIENDS = [255, 152];
const JOIN = [228, 170];
const PILE = [131, 80];

const [site, program] = process.argv.slice(2);
/** @type {import("node:child_process").ChildProcess[]} */ const children = [];
const browser = await launch();

/** @param {string[]} words @returns {import("node:child_process").ChildProcessWithoutNullStreams} */
function start(...words) {
  const child = spawn(program, [...words, "--data-dir", words[0]]);
  children.push(child);
  return child;
}

/** @param {string} listen @returns {Promise<[import("node:child_process").ChildProcess, string]>} */
async function serve(listen) {
  const server = start("serve", "--listen", listen, "--site", site, "--idle", "600", "--grace", "600");
  const [address] = await once(createInterface(server.stdout), "line");
  return [server, address];
}

/** @param {import("playwright-core").BrowserContextOptions} device @param {string} url @returns {Promise<Player>} */
async function visit(device, url) {
  /** @type {Player} */
  const player = { page: await (await browser.newContext(device)).newPage(), acts: 0, welcomes: [] };
  player.page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => (player.acts += Number(payload.includes('"act"'))));
    socket.on("framereceived", ({ payload }) => {
      const message = JSON.parse(String(payload));
      if (message.type === "welcome") player.welcomes.push(message);
      if (message.type === "room" || message.type === "view") player[message.type] = message;
    });
  });
  await open(player.page, url);
  await sleep(2 * PAUSE_MS);
  return player;
}

/** The phone is upright, so its picture is turned. @param {Page} page @param {number[]} pixel @returns {Promise<void>} */
async function tap(page, [x, y]) {
  const box = await page.locator("canvas").boundingBox();
  await page.touchscreen.tap(box.x + (1 - (y + 0.5) / 200) * box.width, box.y + ((x + 0.5) / 320) * box.height);
  await sleep(PAUSE_MS);
}

/** Plays a coloured card or draws by thumb. The rest, such as naming a colour, goes by the keys.
 * @param {Player} phone @param {string} key @returns {Promise<void>} */
async function playByThumb({ page, view }, key) {
  const id = (/** @type {string} */ card) => Number(card.split("#")[1]);
  const hand = view.view.state.hands[view.view.seat].toSorted((a, b) => id(a) - id(b));
  const index = hand.findIndex((card) => view.legal.includes(`play ${card}`));
  if (view.legal.length === 0 || view.race) return;
  if (index >= 0 && hand.length <= 20) {
    const gap = Math.min(20, Math.floor(228 / Math.max(1, hand.length - 1)));
    const x = Math.floor((320 - 47 - gap * (hand.length - 1)) / 2) + gap * index + 6;
    await tap(page, [x, 190]);
    await tap(page, [x, 154]);
  } else if (view.legal[0] === "draw") {
    await tap(page, PILE);
  } else {
    await page.keyboard.press(key);
  }
}

/** @param {string} link @returns {{said: string}} */
function playInText(link) {
  const terminal = start("join", link, "--name", "Terminal", "--text");
  const heard = { said: "" };
  let playable;
  createInterface(terminal.stdout).on("line", (line) => {
    heard.said += `${line}\n`;
    playable = line.startsWith("Your hand") ? line.match(/(\d+): [^,]*playable/)?.[1] : playable;
    const first = line.match(/Your move: (\w+)/)?.[1];
    if (first) terminal.stdin.write(first === "play" ? `${playable} red!\n` : `${first}\n`);
  });
  return heard;
}

/** @param {string[]} words @returns {Promise<unknown>} */
const xdotool = (...words) => promisify(execFile)("xdotool", words);

/** @param {string} name @param {Player[]} players @returns {Promise<void>} */
async function photograph(name, ...players) {
  if (!process.env.FELT320_SHOTS) return;
  const path = (/** @type {string | number} */ whose) => `${process.env.FELT320_SHOTS}/friends-${name}-${whose}.png`;
  await Promise.all(players.map(({ page }, i) => page.screenshot({ path: path(i) })));
  await promisify(execFile)("import", ["-window", "root", path("window")]);
}

try {
  const [server, address] = await serve("127.0.0.1:0");
  const desktop = await visit({ viewport: { width: 640, height: 400 } }, address);
  for (const [x, y] of [WITH_FRIENDS, JOIN]) {
    await desktop.page.mouse.click(2 * x, 2 * y);
    await sleep(2 * PAUSE_MS);
  }
  await until("a room", () => desktop.room);
  const link = desktop.page.url();
  assert.equal(link, `${address}/?room=${desktop.welcomes[0].room}`);

  const phone = await visit({ viewport: { width: 390, height: 664 }, hasTouch: true, isMobile: true }, link);
  await tap(phone.page, JOIN);
  start("join", link, "--name", "Window", "--backend", "software");
  const terminal = playInText(link);
  await until("everyone", () => desktop.room.members.length === 4);
  await xdotool("search", "--sync", "--onlyvisible", "--name", "Last Card", "windowfocus");
  // Rules, the length of the match, Done, and Start.
  for (const [x, y] of [[280, 163], [250, 66], [160, 158], [260, 184]]) {
    await sleep(2 * PAUSE_MS);
    await photograph(`room-${x}`, desktop, phone);
    await desktop.page.mouse.click(2 * x, 2 * y);
  }
  await until("the deal", () => desktop.view && phone.view);
  assert.equal(desktop.room.match.target, 0);

  const moves = () => phone.view.view.progress.moves;
  let [isReloaded, isRestarted] = [false, false];
  for (let tries = 0; !phone.room.match.winners; tries++) {
    assert.ok(tries < MOST_TRIES, `the match stuck at ${JSON.stringify(phone.view)}`);
    if (!isReloaded && moves() >= 4) {
      isReloaded = true;
      await desktop.page.reload();
      await until("the seat after a reload", () => desktop.welcomes.length === 2);
    }
    if (!isRestarted && moves() >= 10) {
      isRestarted = true;
      server.kill("SIGKILL");
      await until("the loss", () => terminal.said.includes("The server is lost"));
      await sleep(PAUSE_MS);
      await photograph("lost", desktop, phone);
      await serve(new URL(address).host);
      await until("the seats after a restart", () => desktop.welcomes.length === 3 && phone.welcomes.length === 2);
    }
    // Enter plays the card that the cursor is on, or draws. T takes a penalty.
    const isTaking = tries % 4 === 3;
    await Promise.all([
      desktop.page.keyboard.press(isTaking ? "t" : "Enter"),
      xdotool("key", isTaking ? "t" : "Return"),
      playByThumb(phone, isTaking ? "t" : "Enter"),
      sleep(PAUSE_MS),
    ]);
  }
  await until("the terminal's result", () => terminal.said.includes("won the match"));
  await sleep(4000);
  await photograph("end", desktop, phone);
  assert.ok(isRestarted && desktop.acts >= 3 && phone.acts >= 3);
  assert.deepEqual(desktop.welcomes.map(({ member }) => member), [1, 1, 1]);
  assert.deepEqual(phone.room.members.map(({ presence }) => presence), ["here", "here", "here", "here"]);
  console.log(`friends: a match of ${moves()} moves`);
} finally {
  children.forEach((child) => child.kill("SIGKILL"));
  await browser.close();
}

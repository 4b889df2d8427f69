// What the browser tests share: a server for the built folder, and headless Chromium.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";
import process from "node:process";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };

/** Serves `site` on loopback. Returns its address, and a function that stops it. */
export async function serve(site) {
  const server = createServer(async (request, response) => {
    const name = basename(request.url.split("?")[0]) || "index.html";
    const body = await readFile(join(site, name)).catch(() => undefined);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(name)] ?? "text/plain" });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { url: `http://127.0.0.1:${server.address().port}/`, close: () => server.close() };
}

export function launch() {
  return chromium.launch({
    executablePath: process.env.CHROMIUM,
    args: ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"],
  });
}

/** Opens the game at `url`, and waits for its first frame. An error in the page ends the test. */
export async function open(page, url) {
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(url);
  await page.waitForFunction(() => document.querySelector("canvas").width === 320);
}

/** Waits until the canvas holds exactly the RGBA bytes in `file`. */
export async function shows(page, file) {
  const expected = (await readFile(file)).toString("base64");
  const same = (base64) => {
    const bytes = atob(base64);
    const { data } = document.querySelector("canvas").getContext("2d").getImageData(0, 0, 320, 200);
    return data.every((byte, i) => byte === bytes.charCodeAt(i));
  };
  await page.waitForFunction(same, expected, { polling: 100, timeout: 60_000 }).catch((error) => {
    throw new Error(`the page never showed ${basename(file)}`, { cause: error });
  });
}

/** @param {string} what @param {() => unknown} holds @returns {Promise<void>} */
export async function until(what, holds) {
  for (let tries = 0; !(await holds()); tries++) {
    assert.ok(tries < 600, `gave up waiting for ${what}`);
    await sleep(100);
  }
}

// Uses the editor as a visitor does, and plays scripts from a link, a site and a single file.
// Arguments: the editor's folder, the fixtures, and the folder that tests/suite/script/page.rs has prepared.

import assert from "node:assert/strict";
import { readFile, readdir } from "node:fs/promises";
import { join } from "node:path";
import process from "node:process";
import { pathToFileURL } from "node:url";
import { launch, open, serve, until } from "./chromium.mjs";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("playwright-core").BrowserContext} Context */

const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };
const MARK = 'function game.draw() return { rect = { 0, 0, 320, 4 }, color = "#abcdef" } end\n';

const [editor, fixtures, prepared] = process.argv.slice(2);
const server = await serve(editor);
const browser = await launch();

/** @param {Context} profile @param {string} url @returns {Promise<Page>} */
async function openEditor(profile, url = server.url) {
  const page = await profile.newPage();
  page.on("pageerror", (error) => {
    throw error;
  });
  await page.goto(url);
  await until("the table", async () => (await page.title()).endsWith(" - felt320"));
  return page;
}

/** @param {Page | import("playwright-core").Frame} page @param {string} color @returns {Promise<void>} */
function showsAtTheTop(page, color) {
  const pixel = () => [...document.querySelector("canvas").getContext("2d").getImageData(100, 1, 1, 1).data.slice(0, 3)];
  return until(color, async () => (await page.evaluate(pixel)).map((part) => part.toString(16)).join("") === color);
}

/** The moves of every match that the browser has stored. @param {Page} page @returns {Promise<string[][][]>} */
async function storedMoves(page) {
  const entries = await page.evaluate(() => Object.entries(localStorage));
  return entries.filter(([key]) => key.includes("/matches\t")).map(([, value]) => JSON.parse(value.split("\n")[1]).rounds);
}

/** Presses `key` until a move is stored. @param {Page} page @param {string} key @returns {Promise<void>} */
async function makeAMove(page, key) {
  for (let tries = 0; (await storedMoves(page)).every(([first]) => first.length === 0); tries++) {
    assert.ok(tries < 40, `${key} made no move`);
    await page.keyboard.press(key);
    await page.waitForTimeout(900);
  }
}

/** @param {Page} page @param {string} from @param {string} to @returns {Promise<void>} */
async function retype(page, from, to) {
  await page.locator("#code").evaluate((code, old) => {
    code.focus();
    code.setSelectionRange(code.value.indexOf(old), code.value.indexOf(old) + old.length);
  }, from);
  await page.keyboard.insertText(to);
}

/** @param {Page} page @param {string} button @param {string} name @returns {Promise<string>} */
async function download(page, button, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), page.click(button)]);
  assert.equal(file.suggestedFilename(), name);
  await file.saveAs(join(prepared, name));
  return join(prepared, name);
}

/** Returns the link to the changed game. @returns {Promise<string>} */
async function aRuleIsChangedAndShared() {
  const profile = await browser.newContext();
  const page = await openEditor(profile);
  await page.click("iframe", { position: { x: 5, y: 5 } });
  await makeAMove(page, "d");
  const [[before]] = await storedMoves(page);

  await retype(page, "local WILD = 8", "local WILD = = 8");
  await page.getByText("game.lua:4:").waitFor();
  assert.equal(await page.locator("#copy .wrong").textContent(), "local WILD = = 8");
  await retype(page, "local WILD = = 8", `${MARK}local WILD = 8 -- </script> é`);
  await showsAtTheTop(page.frames()[1], "abcdef");
  assert.equal(await page.locator("#copy .wrong").count(), 0);
  const matches = await storedMoves(page);
  assert.deepEqual(matches.map(([first]) => first.slice(0, before.length)), [before]);

  await page.click("#check");
  await page.getByText("No faults in 12 matches").waitFor({ timeout: 180_000 });
  await retype(page, "local WILD = 8", "local WILD = 7");
  const text = await page.inputValue("#code");
  await page.reload();
  await until("the draft", async () => (await page.inputValue("#code")) === text);
  const second = await openEditor(profile);
  await retype(second, "HAND_SIZE = 5", "HAND_SIZE = 6");
  await until("the other tab", async () => (await page.inputValue("#code")).includes("HAND_SIZE = 6"));
  await second.close();

  assert.equal(await readFile(await download(page, "#lua", "crazy-eights.lua"), "utf8"), await page.inputValue("#code"));
  const single = await profile.newPage();
  await open(single, pathToFileURL(await download(page, "#html", "crazy-eights.html")).href);
  await until("the single file", async () => (await single.title()) === "Crazy Eights");
  await page.click("#share");
  await page.locator("#link").waitFor();
  const link = await page.inputValue("#link");
  await profile.close();
  return link;
}

/** @param {string} link @returns {Promise<void>} */
async function aFriendPlaysAndRemixes(link) {
  const profile = await browser.newContext(PHONE);
  const own = await openEditor(profile);
  await retype(own, '"Crazy Eights"', '"Mine"');
  await until("the title", async () => (await own.title()).startsWith("Mine"));
  await own.close();

  const page = await profile.newPage();
  page.on("request", (request) => assert.ok(request.method() === "GET" && request.url().split("#")[0].length < 100));
  await open(page, link);
  await showsAtTheTop(page, "abcdef");
  await page.getByText("Remix").tap();
  await until("the remix", async () => (await page.inputValue("#code")).includes("local WILD = 7 -- </script> é"));
  await until("both drafts", async () => /Crazy Eights.*Mine/.test(await page.locator("optgroup").first().textContent()));

  await page.goto(link.slice(0, -40));
  await page.getByText("has been cut short").waitFor();
  await open(await profile.newPage(), `${server.url}play.html${(await readFile(join(fixtures, "link-1.txt"), "utf8")).trim()}`);
  await until("the first format of link", async () => (await profile.pages().at(-1).title()) === "High Card");
  await profile.close();
}

/** @returns {Promise<void>} */
async function playthroughsAreToldAsOnTheDesktop() {
  const page = await openEditor(await browser.newContext());
  const replays = (await readdir(fixtures)).filter((file) => file.endsWith(".replay"));
  assert.equal(replays.length, 5);
  for (const name of replays.map((file) => file.replace(".replay", ""))) {
    await page.selectOption("#games", name);
    const task = { task: "tell", text: await page.inputValue("#code"), replay: await readFile(join(fixtures, `${name}.replay`), "utf8") };
    const ask = (message) => new Promise((answer) => Object.assign(new Worker("worker.js"), { onmessage: (event) => answer(event.data.text) }).postMessage(message));
    assert.equal(await page.evaluate(ask, task), await readFile(join(fixtures, `${name}.txt`), "utf8"));
  }
  await page.close();
}

/** @param {string} url @returns {Promise<void>} */
async function aGameHasItsFiles(url) {
  const page = await browser.newPage();
  await open(page, url);
  await showsAtTheTop(page, "123456");
  await makeAMove(page, "Enter");
  assert.equal((await storedMoves(page))[0][0][0], "0 play Wolf");
  await page.close();
}

const site = await serve(join(prepared, "site"));
try {
  await aFriendPlaysAndRemixes(await aRuleIsChangedAndShared());
  await playthroughsAreToldAsOnTheDesktop();
  await aGameHasItsFiles(site.url);
  await aGameHasItsFiles(pathToFileURL(join(prepared, "own.html")).href);
} finally {
  await browser.close();
  server.close();
  site.close();
}

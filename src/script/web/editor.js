// The editor: it keeps the script, has the table beside it follow, and checks, shares and downloads it.
/* global allDrafts, code, draftIdOf, goToLine, hashOfScript, markLine, newDraftId, readDraft, removeDraft, scriptInHash, showCode, writeDraft */

/** `felt320 web` fills these in. @type {{name: string, text: string}[]} */
const BUILT_IN = /* the built-in games */ [];
/** The table follows once the typing has stopped for this long. */
const TYPING_PAUSE_MS = 400;
const MOST_PRINTED_LINES = 200;

/** @type {(selector: string) => HTMLElement} */
const element = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));
const table = /** @type {HTMLIFrameElement} */ (element("iframe"));
const picker = /** @type {HTMLSelectElement} */ (element("#games"));
const linkField = /** @type {HTMLInputElement} */ (element("#link"));

/** What is being edited. It is stored from its first change on. @type {Draft} */
let draft = { id: "", title: "", text: "", saved: 0 };
/** The built-in game that it is, until that change. @type {string | undefined} */ let builtInName;
/** @type {Worker | undefined} */ let checker;
/** @type {number | undefined} */ let wrongLine;
let isBroken = false;
let typingTimer = 0;

/** @param {string} text @param {"" | "good" | "bad"} tone @param {number} [line] @returns {void} */
function say(text, tone = "", line = undefined) {
  Object.assign(element("#message"), { textContent: text, className: tone });
  markLine((wrongLine = line));
  element("#go").hidden = !line;
  linkField.hidden = true;
}

/** The player gives an error's line, and then its words. @param {string} trouble @returns {void} */
function showTrouble(trouble) {
  isBroken = Boolean(trouble);
  const [line, ...words] = trouble.split("\n");
  say(words.join("\n"), trouble ? "bad" : "", Number(line) || undefined);
}

// Drafts

/** @returns {void} */
function fillPicker() {
  /** @type {(label: string, options: HTMLOptionElement[]) => HTMLElement[]} */
  const group = (label, options) => {
    const box = Object.assign(document.createElement("optgroup"), { label });
    box.append(...options);
    return options.length > 0 ? [box] : [];
  };
  const when = (/** @type {number} */ time) => new Date(time).toLocaleString(undefined, { dateStyle: "short", timeStyle: "short" });
  const stored = allDrafts();
  const drafts = builtInName || stored.some(({ id }) => id === draft.id) ? stored : [draft, ...stored];
  picker.replaceChildren(
    ...group("Yours", drafts.map(({ id, title, saved }) => new Option(`${title}, ${when(saved)}`, `draft ${id}`))),
    ...group("Start from", BUILT_IN.map(({ name }) => new Option(name, name))),
  );
  picker.value = builtInName ?? `draft ${draft.id}`;
  element("#delete").hidden = Boolean(builtInName);
}

/** The address says what this tab has open, so that a reload finds it again. @returns {void} */
function keepInAddress() {
  history.replaceState(null, "", `?${new URLSearchParams(builtInName ? { game: builtInName, draft: draft.id } : { draft: draft.id })}`);
}

/** @returns {void} */
function saveDraft() {
  builtInName = undefined;
  element("#unsaved").hidden = writeDraft(draft);
  keepInAddress();
  fillPicker();
}

/** @param {Draft} opened @param {string} [name] the built-in game that it is @returns {void} */
function openDraft(opened, name = undefined) {
  if (!element("#unsaved").hidden && !confirm("Your changes are not kept, and will be lost. Leave them?")) return fillPicker();
  element("#unsaved").hidden = true;
  // A built-in game that was only played leaves nothing behind.
  if (builtInName && allDrafts().every(({ id }) => id !== draft.id)) forgetDraft();
  [draft, builtInName] = [opened, name];
  code.value = draft.text;
  showCode();
  element("#pane").scrollTo(0, 0);
  stopChecking();
  say("");
  keepInAddress();
  fillPicker();
  table.contentWindow?.location.replace(new URL(`play.html?draft=${encodeURIComponent(draft.id)}`, location.href));
}

/** @returns {void} */
function forgetDraft() {
  try {
    removeDraft(draft.id);
  } catch {
    // A storage that is forbidden has nothing to forget.
  }
}

/** @param {string | null} name @param {string} id @returns {void} */
function openBuiltIn(name, id = newDraftId()) {
  const game = BUILT_IN.find((one) => one.name === name) ?? BUILT_IN[0];
  openDraft({ id, title: game.name, text: game.text, saved: Date.now() }, game.name);
}

/** Keeps `text` beside the other drafts, unless it is one of them. @param {string} text @returns {void} */
function openAsNewDraft(text) {
  const same = allDrafts().find((one) => one.text === text);
  openDraft(same ?? { id: newDraftId(), title: "Untitled", text, saved: Date.now() });
  saveDraft();
}

/** @returns {void} */
function openLatest() {
  const [latest] = allDrafts();
  if (latest) openDraft(latest);
  else openBuiltIn(null);
}

/** @returns {Promise<void>} */
async function openWhatTheAddressNames() {
  const [hash, query] = [location.hash, new URLSearchParams(location.search)];
  const named = readDraft(query.get("draft") ?? "");
  if (named) openDraft(named);
  else if (query.has("game")) openBuiltIn(query.get("game"), query.get("draft") ?? undefined);
  else openLatest();
  if (hash) await scriptInHash(hash).then(openAsNewDraft, (/** @type {Error} */ error) => alert(`That cannot be opened: ${error.message}.`));
}

// The table

/** @returns {void} */
function sendToTable() {
  element("#printed").textContent = "";
  table.contentWindow?.postMessage(draft.text, location.origin);
}

/** @returns {void} */
function followChange() {
  stopChecking();
  clearTimeout(typingTimer);
  typingTimer = setTimeout(sendToTable, TYPING_PAUSE_MS);
}

/** What the table may say. @type {Record<string, (text: string) => void>} */
const fromTable = {
  ready: sendToTable,
  trouble: showTrouble,
  title(title) {
    // The player has this title until it has read a script.
    if (title === "felt320") return;
    document.title = `${title} - felt320`;
    if (title === draft.title) return;
    draft.title = title;
    if (!builtInName && readDraft(draft.id)?.text === draft.text) saveDraft();
  },
  print(line) {
    const printed = element("#printed");
    printed.textContent = `${printed.textContent}${line}\n`.split("\n").slice(-MOST_PRINTED_LINES).join("\n");
    printed.scrollTop = printed.scrollHeight;
  },
};

// The buttons

/** @returns {void} */
function stopChecking() {
  if (checker) say("");
  checker?.terminate();
  checker = undefined;
}

/** @returns {void} */
function check() {
  stopChecking();
  say("Checking…");
  checker = new Worker("worker.js");
  checker.onerror = () => say("The checker could not be started: worker.js is missing.", "bad");
  checker.onmessage = ({ data: { name, text } }) => {
    if (name === "progress") return say(`Checking: ${text}`);
    stopChecking();
    if (name === "answer") say(`${text}.`, "good");
    else showTrouble(text);
  };
  checker.postMessage({ task: "check", text: draft.text });
}

/** @returns {Promise<void>} */
async function share() {
  if (isBroken && !confirm("The script has an error, which your friend will see. Share it anyway?")) return;
  const link = new URL(`play.html${await hashOfScript(draft.text)}`, location.href).href;
  const isCopied = await navigator.clipboard?.writeText(link).then(() => true, () => false);
  say(`${isCopied ? "The link is copied" : "Copy this link"}. The whole game is in it, so nothing has been uploaded.`, "good");
  Object.assign(linkField, { value: link, hidden: false }).select();
}

/** @param {string} ending @param {string} text @returns {void} */
function download(ending, text) {
  const href = URL.createObjectURL(new Blob([text]));
  const name = draft.title.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-") || "game";
  Object.assign(document.createElement("a"), { href, download: `${name}.${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @returns {Promise<void>} */
async function downloadPage() {
  const response = await fetch("single.html", { cache: "no-cache" }).catch(() => undefined);
  if (!response?.ok) return say("The page could not be made: the server did not give single.html.", "bad");
  const bundle = JSON.stringify({ id: draft.id, text: draft.text, files: {}, sounds: {} }).replaceAll("<", "\\u003c");
  download("html", (await response.text()).replace("/* the game */ null", () => bundle));
}

/** @param {File | undefined} file @returns {Promise<void>} */
async function openFile(file) {
  if (!file) return;
  if (file.size > 2 ** 20) return say(`${file.name} is larger than the limit of 1 MiB.`, "bad");
  openAsNewDraft((await file.text()).replace(/\r\n?/g, "\n"));
}

code.addEventListener("input", () => {
  Object.assign(draft, { text: code.value, saved: Date.now() });
  saveDraft();
  followChange();
});
picker.addEventListener("change", () => {
  const chosen = readDraft(picker.value.replace("draft ", ""));
  if (chosen) openDraft(chosen);
  else openBuiltIn(picker.value);
});
element("#delete").addEventListener("click", () => {
  if (!confirm(`Delete your ${draft.title}?`)) return;
  element("#unsaved").hidden = true;
  forgetDraft();
  openLatest();
});
element("#open").addEventListener("click", () => {
  const chooser = Object.assign(document.createElement("input"), { type: "file", accept: ".lua,.txt" });
  chooser.addEventListener("change", () => void openFile(chooser.files?.[0]));
  chooser.click();
});
element("#check").addEventListener("click", check);
element("#share").addEventListener("click", () => void share());
element("#lua").addEventListener("click", () => download("lua", draft.text));
element("#html").addEventListener("click", () => void downloadPage());
element("#go").addEventListener("click", () => goToLine(wrongLine ?? 1));
addEventListener("keydown", (event) => {
  // It is saved already.
  if (event.key === "s" && (event.ctrlKey || event.metaKey)) event.preventDefault();
});
addEventListener("message", (event) => {
  if (event.source === table.contentWindow) fromTable[event.data.name]?.(event.data.text);
});
// Another tab has changed a draft. If it is this one, this tab follows.
addEventListener("storage", (event) => {
  const id = draftIdOf(event.key);
  const changed = id === draft.id ? readDraft(id) : undefined;
  if (changed && changed.text !== draft.text) {
    [draft, builtInName, code.value] = [changed, undefined, changed.text];
    showCode();
    followChange();
  }
  if (id) fillPicker();
});
addEventListener("beforeunload", (event) => {
  if (!element("#unsaved").hidden) event.preventDefault();
});
addEventListener("hashchange", () => void openWhatTheAddressNames());
void openWhatTheAddressNames();

// The editor's scripts, in the browser's storage. Each is a record of its own, so that tabs never write over each other's.
/* exported allDrafts, draftIdOf, newDraftId, readDraft, removeDraft, writeDraft */

/** @typedef {{id: string, title: string, text: string, saved: number}} Draft */

/** It ends in the version of the format. */
const DRAFT_PREFIX = "felt320 editor\t1\t";

/** @returns {string} */
function newDraftId() {
  return Math.floor(Math.random() * 2 ** 48).toString(36);
}

/** The draft that a key of the storage is for, if any. @param {string | null} key @returns {string | undefined} */
function draftIdOf(key) {
  return key?.startsWith(DRAFT_PREFIX) ? key.slice(DRAFT_PREFIX.length) : undefined;
}

/** One that is damaged, or in a storage that is forbidden, is not there. @param {string} id @returns {Draft | undefined} */
function readDraft(id) {
  try {
    const { title, text, saved } = JSON.parse(localStorage.getItem(DRAFT_PREFIX + id) ?? "");
    return typeof text === "string" ? { id, title: String(title), text, saved: Number(saved) } : undefined;
  } catch {
    return undefined;
  }
}

/** The latest first. @returns {Draft[]} */
function allDrafts() {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => draftIdOf(key) ?? []);
    return ids.flatMap((id) => readDraft(id) ?? []).sort((one, other) => other.saved - one.saved);
  } catch {
    return [];
  }
}

/** Returns whether it was stored. @param {Draft} draft @returns {boolean} */
function writeDraft({ id, title, text, saved }) {
  try {
    localStorage.setItem(DRAFT_PREFIX + id, JSON.stringify({ title, text, saved }));
    return true;
  } catch {
    return false;
  }
}

/** Removes a draft, and the matches that were played with it. @param {string} id @returns {void} */
function removeDraft(id) {
  const isIts = (/** @type {string} */ key) => key === DRAFT_PREFIX + id || key.startsWith(`draft ${id}\t`);
  for (const key of Object.keys(localStorage).filter(isIts)) localStorage.removeItem(key);
}

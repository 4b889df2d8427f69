// The editor's code pane: a plain text area, which lies unseen over a copy with colours and line numbers.
/* exported code, goToLine, markLine, showCode */

const code = /** @type {HTMLTextAreaElement} */ (document.querySelector("#code"));
const colouredCopy = /** @type {HTMLElement} */ (document.querySelector("#copy"));
const INDENT = "  ";
/** A longer script is shown without colours, which would slow the typing. */
const LONGEST_COLOURED = 100_000;
const TOKENS = new RegExp(
  [
    /(?<comment>--\[\[[^]*?(?:\]\]|$)|--.*)/,
    /(?<text>\[\[[^]*?(?:\]\]|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?)/,
    /(?<keyword>\b(?:and|break|do|else|elseif|end|for|function|goto|if|in|local|not|or|repeat|return|then|until|while)\b)/,
    /(?<value>\b(?:\d[\w.]*|true|false|nil)\b)/,
    /(?<engine>\b(?:felt|game)\b)/,
    /\w+|[^\w"'[-]+|[^]/,
  ].map((part) => part.source).join("|"),
  "g",
);
/** @type {number | undefined} */ let markedLine;
/** After Escape, Tab leaves the pane. */
let isLeaving = false;

/** Draws the copy again. @returns {void} */
function showCode() {
  const lines = [document.createElement("div")];
  /** @type {(text: string, kind: string | undefined) => void} */
  const add = (text, kind) =>
    text.split("\n").forEach((part, i) => {
      if (i > 0) lines.push(document.createElement("div"));
      if (part) lines[lines.length - 1].append(kind ? Object.assign(document.createElement("span"), { className: kind, textContent: part }) : part);
    });
  if (code.value.length > LONGEST_COLOURED) add(code.value, undefined);
  else for (const { 0: text, groups = {} } of code.value.matchAll(TOKENS)) add(text, Object.keys(groups).find((kind) => groups[kind]));
  const fragment = document.createDocumentFragment();
  for (const line of lines) fragment.append(line);
  colouredCopy.replaceChildren(fragment);
  markLine(markedLine);
}

/** @param {number | undefined} line @returns {void} */
function markLine(line) {
  markedLine = line;
  colouredCopy.querySelector(".wrong")?.classList.remove("wrong");
  if (line) colouredCopy.children[line - 1]?.classList.add("wrong");
}

/** @param {number} line @returns {void} */
function goToLine(line) {
  const end = code.value.split("\n", line).join("\n").length;
  code.setSelectionRange(end, end);
  code.focus({ preventScroll: true });
  colouredCopy.children[line - 1]?.scrollIntoView({ block: "center" });
}

/** Types `text`, so that it can be undone. @param {string} text @returns {void} */
function typeInCode(text) {
  document.execCommand(text ? "insertText" : "delete", false, text);
}

/** Moves the selected lines in or out by one step. @param {number} lineStart @param {boolean} isOut @returns {void} */
function indentLines(lineStart, isOut) {
  const old = code.value.slice(lineStart, code.selectionEnd);
  const moved = isOut ? old.replace(/^ {1,2}/gm, "") : old.replace(/^(?=.)/gm, INDENT);
  if (moved === old) return;
  code.selectionStart = lineStart;
  typeInCode(moved);
  if (old.includes("\n")) code.selectionStart = lineStart;
}

code.addEventListener("input", showCode);
code.addEventListener("keydown", (event) => {
  const wasLeaving = isLeaving;
  if (event.key !== "Shift") isLeaving = event.key === "Escape";
  const before = code.value.slice(0, code.selectionStart);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  if (event.key === "Enter" && !event.isComposing) {
    event.preventDefault();
    const opensBlock = /(\bthen|\bdo|\belse|\{|\bfunction\b[^(]*\([^)]*\))\s*$/.test(line);
    typeInCode(`\n${/^\s*/.exec(line)?.[0]}${opensBlock ? INDENT : ""}`);
  } else if (event.key === "Tab" && !wasLeaving) {
    event.preventDefault();
    if (event.shiftKey || code.selectionEnd > code.selectionStart) indentLines(before.length - line.length, event.shiftKey);
    else typeInCode(INDENT);
  }
});

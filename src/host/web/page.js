// The page's half of the browser host: it feeds events to game.wasm and serves its requests.

/** @typedef {{memory: WebAssembly.Memory, main: (argc: number, argv: number) => number,
 *   felt320_frame: (microseconds: number) => number, felt320_may_close: () => number}} Game */
/** @typedef {(text: string, bytes: Uint8Array<ArrayBuffer>) => string | null | void} Service */

const SAMPLE_RATE = 44100;
const PIXELS_A_NOTCH = 40;
const LONG_TOUCH_MS = 500;
const STILL_PIXELS = 10;
const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** @type {string[]} */ const events = [];
/** @type {Game | undefined} */ let game;
/** @type {AudioContext | undefined} */ let audio;
/** The time of the last frame, while frames follow each other. @type {number | undefined} */
let lastFrame;
/** Where and when a finger came down, unless it has moved since. @type {PointerEvent | undefined} */
let stillTouch;
let scheduled = false;
let scaling = "integer";
let wheel = 0;
let answer = new Uint8Array();
let chosenSeed = new URLSearchParams(location.search).get("seed");

/** Sizes the canvas in device pixels, as the desktop window does. @returns {void} */
function fit() {
  const ratio = devicePixelRatio;
  const [width, height] = [innerWidth * ratio, innerHeight * ratio];
  const tall = canvas.height * (scaling === "4:3" ? 1.2 : 1);
  const most = Math.min(width / canvas.width, height / tall);
  const zoom = scaling === "integer" && most >= 1 ? Math.floor(most) : most;
  Object.assign(canvas.style, {
    width: `${(canvas.width * zoom) / ratio}px`,
    height: `${(tall * zoom) / ratio}px`,
    left: `${Math.floor((width - canvas.width * zoom) / 2) / ratio}px`,
    top: `${Math.floor((height - tall * zoom) / 2) / ratio}px`,
    imageRendering: zoom >= 1 ? "pixelated" : "auto",
  });
}

/** Runs a storage call, and returns its complaint if it has one.
 * @param {() => void} change @returns {string | null} */
function complaint(change) {
  try {
    change();
    return null;
  } catch (error) {
    return String(error);
  }
}

/** @type {Record<string, Service>} */
const services = {
  title: (text) => void (document.title = text),
  event: () => events.shift(),
  seed() {
    const seed = chosenSeed ?? String(Math.floor(Math.random() * 2 ** 40));
    chosenSeed = null;
    return seed;
  },
  present(size, bytes) {
    const [width, height] = size.split("x").map(Number);
    if (width !== canvas.width || height !== canvas.height) {
      Object.assign(canvas, { width, height });
      fit();
    }
    const pixels = new Uint8ClampedArray(bytes.buffer, bytes.byteOffset, bytes.length);
    if (pixels.length > 0) context.putImageData(new ImageData(pixels, width, height), 0, 0);
  },
  play(_, bytes) {
    if (!audio || bytes.length === 0) return;
    const buffer = audio.createBuffer(1, bytes.length / 4, SAMPLE_RATE);
    buffer.copyToChannel(new Float32Array(bytes.slice().buffer), 0);
    const source = new AudioBufferSourceNode(audio, { buffer });
    source.connect(audio.destination);
    source.start();
  },
  copy: (text) => void navigator.clipboard?.writeText(text).catch(() => prompt("Copy this:", text)),
  paste() {
    const text = navigator.clipboard?.readText() ?? Promise.reject(new Error("no clipboard"));
    void text.catch(() => prompt("Paste here:") ?? "").then((pasted) => send(`paste ${pasted}`));
  },
  scaling(name) {
    scaling = name;
    fit();
  },
  fullscreen() {
    const change = document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();
    change.catch(() => {});
  },
  export(download, bytes) {
    const href = URL.createObjectURL(new Blob([bytes.slice()]));
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },
  keys: () => Object.keys(localStorage).join("\0"),
  get: (key) => localStorage.getItem(key),
  set: (key, value) => complaint(() => localStorage.setItem(key, new TextDecoder().decode(value))),
  remove: (key) => complaint(() => localStorage.removeItem(key)),
};

/** @param {number} at @param {number} length @returns {Uint8Array<ArrayBuffer>} */
function memory(at, length) {
  return new Uint8Array(/** @type {Game} */ (game).memory.buffer, at >>> 0, length);
}

const imports = {
  /** @param {number[]} slices @returns {number} */
  service(...slices) {
    const [name, text, bytes] = [0, 2, 4].map((i) => memory(slices[i], slices[i + 1]));
    const decoder = new TextDecoder();
    /** @type {unknown} */ let result;
    // What the browser forbids, such as storage in a sandboxed frame, the game does without.
    complaint(() => (result = services[decoder.decode(name)](decoder.decode(text), bytes)));
    if (typeof result !== "string") return -1;
    answer = new TextEncoder().encode(result);
    return answer.length;
  },
  /** @param {number} to @returns {void} */
  reply: (to) => memory(to, answer.length).set(answer),
};

/** Asks for a frame, unless one is coming. @returns {void} */
function wake() {
  if (scheduled || !game) return;
  scheduled = true;
  requestAnimationFrame((now) => {
    scheduled = false;
    const busy = game?.felt320_frame(Math.min(now - (lastFrame ?? now), 1000) * 1000);
    lastFrame = busy ? now : undefined;
    if (busy) wake();
  });
}

/** @param {string[]} lines @returns {void} */
function send(...lines) {
  events.push(...lines);
  wake();
}

/** @param {PointerEvent} event @returns {string} */
function moved(event) {
  const box = canvas.getBoundingClientRect();
  const x = Math.floor(((event.clientX - box.left) * canvas.width) / box.width);
  const y = Math.floor(((event.clientY - box.top) * canvas.height) / box.height);
  return `move ${x} ${y}`;
}

/** @param {KeyboardEvent} event @returns {string} */
function keyName(event) {
  if (event.key === "Tab" && event.shiftKey) return "BackTab";
  return (event.ctrlKey && !event.altKey) || event.metaKey ? `Ctrl+${event.key}` : event.key;
}

/** Browsers allow sound only after a click or a key. @returns {void} */
function allowSound() {
  audio ??= new AudioContext();
  void audio.resume();
}

addEventListener("pointermove", (event) => {
  if (!event.isPrimary) return;
  if (stillTouch && Math.hypot(event.x - stillTouch.x, event.y - stillTouch.y) > STILL_PIXELS) stillTouch = undefined;
  send(moved(event));
});
addEventListener("pointerdown", (event) => {
  if (!event.isPrimary) return;
  stillTouch = event.pointerType === "touch" ? event : undefined;
  send(moved(event), `press ${event.button}`);
});
addEventListener("pointerup", (event) => {
  allowSound();
  if (!event.isPrimary) return;
  send(moved(event));
  if (stillTouch && event.timeStamp - stillTouch.timeStamp >= LONG_TOUCH_MS) send("press 2", "release 2");
  send(`release ${event.button}`, ...(event.pointerType === "touch" ? ["leave"] : []));
});
addEventListener("pointercancel", () => send("blur", "leave"));
document.documentElement.addEventListener("mouseleave", () => send("leave"));
addEventListener("contextmenu", (event) => event.preventDefault());
addEventListener("wheel", (event) => {
  wheel += Math.max(-1, Math.min(1, (event.deltaX + event.deltaY) / (event.deltaMode ? 1 : PIXELS_A_NOTCH)));
  if (Math.abs(wheel) >= 1) send(`wheel ${Math.trunc(wheel)}`);
  wheel %= 1;
});
addEventListener("keydown", (event) => {
  allowSound();
  const name = keyName(event);
  // Reloading, pasting, the function keys and the like stay the browser's.
  if (!/^(F([3-9]|1\d)|Ctrl\+(?![acfsyz]$).*)$/.test(name)) event.preventDefault();
  if (!event.repeat || !["Enter", "Escape"].includes(name)) send(`down ${name}`);
  if ([...name].length === 1) send(`text ${name}`);
});
addEventListener("keyup", (event) => send(`up ${event.key}`, `up Ctrl+${event.key}`, ...(event.key === "Tab" ? ["up BackTab"] : [])));
addEventListener("paste", (event) => send(`paste ${event.clipboardData?.getData("text") ?? ""}`));
addEventListener("blur", () => send("blur"));
addEventListener("resize", fit);
addEventListener("beforeunload", (event) => {
  if (game && !game.felt320_may_close()) event.preventDefault();
  wake();
});

try {
  const response = await fetch("game.wasm");
  const { instance } = await WebAssembly.instantiate(await response.arrayBuffer(), { felt320: imports });
  game = /** @type {Game} */ (/** @type {unknown} */ (instance.exports));
  game.main(0, 0);
  wake();
} catch (error) {
  document.body.textContent = `The game could not start: ${String(error)}`;
}

// The page's half of the browser host: it feeds events to game.wasm and serves its requests.
// It is a plain script and no module, so that it also runs from disk, to say why the game cannot.
/* global complaint, instantiate */

/** What `player.js` adds to a page that plays a script.
 * @typedef {{storageId: string, wasm?: ArrayBuffer, services: Record<string, Service>}} Additions */
/** @type {((wake: () => void) => Promise<Additions>) | undefined} */
const preparePlayer = Reflect.get(globalThis, "felt320Player");

/** The game's own `id`, which `felt320 web` fills in. It keeps its storage apart from other games' on one host. */
const GAME_ID = "";
const SAMPLE_RATE = 44100;
const PIXELS_A_NOTCH = 40;
/** A touch screen whose shorter side is under this many CSS pixels is a phone. */
const PHONE_SIDE = 700;
/** How long news from a server, or an alarm, waits for the browser to offer a frame. */
const FRAME_PATIENCE_MS = 250;
const MAX_FILE = 64 * 2 ** 20;
/** What the hidden text field starts with, so that Backspace has something to erase. */
const PADDING = " ".repeat(200);

const canvas = /** @type {HTMLCanvasElement} */ (document.querySelector("canvas"));
const context = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
/** A page that its user has edited may have none. @type {HTMLElement | null} */
const statusBox = document.querySelector("#status");
/** A phone shows its keyboard only for a real text field, so this one takes the game's typing. */
const field = document.body.appendChild(document.createElement("input"));
/** @type {string[]} */ const events = [];
/** The contents of the files whose events are waiting. @type {Uint8Array[]} */ const files = [];
/** @type {Game | undefined} */ let game;
/** The time of the last frame, while frames follow each other. @type {number | undefined} */
let lastFrame;
let keyPrefix = "";
let scheduled = false;
/** The time up to which the game has been told of the time that passed. */
let toldUntil = performance.now();
let alarm = 0;
/** The timer that runs a frame if the browser offers none. */
let overdue = 0;
let hasWarnedOfFrame = false;
let scaling = "integer";
let sideways = false;
let typing = false;
let typed = PADDING;
let wheel = 0;
let chosenSeed = new URLSearchParams(location.search).get("seed");

// The picture

/** Sizes the canvas in device pixels, as the desktop window does. On a touch screen it fills
 * the screen, and on a phone is turned sideways if that makes it larger. @returns {void} */
function fit() {
  const root = document.documentElement;
  // While the keyboard is up, only the part above it counts.
  const view = document.activeElement === field ? visualViewport : null;
  const [across, down] = [view?.width ?? root.clientWidth, view?.height ?? root.clientHeight];
  const isTouch = matchMedia("(pointer: coarse)").matches;
  const isPhone = isTouch && Math.min(across, down) < PHONE_SIDE;
  const ratio = devicePixelRatio;
  const [wide, tall] = [canvas.width, canvas.height * (scaling === "4:3" ? 1.2 : 1)];
  const upright = Math.min(across / wide, down / tall) * ratio;
  const turned = Math.min(down / wide, across / tall) * ratio;
  sideways = isPhone && !view && turned > upright * 1.1;
  const most = sideways ? turned : upright;
  // A finger needs the room more than the eye needs whole pixels.
  const zoom = scaling === "integer" && most >= 1 && !isTouch ? Math.floor(most) : most;
  const [width, height] = [(wide * zoom) / ratio, (tall * zoom) / ratio];
  /** @type {(room: number, side: number) => number} */
  const margin = (room, side) => Math.floor(((room - side) * ratio) / 2) / ratio;
  Object.assign(canvas.style, {
    width: `${width}px`,
    height: `${height}px`,
    left: `${sideways ? margin(across, height) + height : margin(across, width)}px`,
    top: `${(view?.offsetTop ?? 0) + margin(down, sideways ? width : height)}px`,
    transform: sideways ? "rotate(90deg)" : "none",
    imageRendering: zoom >= 1 ? "pixelated" : "auto",
  });
}

/** The canvas pixel under a pointer. @param {PointerEvent} event @returns {[number, number]} */
function onCanvas(event) {
  const box = canvas.getBoundingClientRect();
  const across = (event.clientX - box.left) / box.width;
  const down = (event.clientY - box.top) / box.height;
  const [x, y] = sideways ? [down, 1 - across] : [across, down];
  return [Math.floor(x * canvas.width), Math.floor(y * canvas.height)];
}

/** Stops the game, says why, and offers another try. @param {string} message @returns {void} */
function fail(message) {
  game = undefined;
  if (!statusBox) return void (document.body.textContent = message);
  statusBox.hidden = false;
  /** @type {HTMLElement} */ (statusBox.querySelector("p")).textContent = message;
  /** @type {HTMLElement} */ (statusBox.querySelector("button")).hidden = false;
}

// Sound. The browser mixes it, so music plays on while the game sleeps.

/** @typedef {{source: AudioBufferSourceNode, level: GainNode}} Voice */
/** @type {{context: AudioContext, music: GainNode} | undefined} */ let audio;
/** @type {Voice | undefined} */ let music;
/** Music that was asked for before sound was allowed. @type {(() => void) | undefined} */ let startMusic;
let musicVolume = 1;

/** Browsers allow sound only after a click or a key. @returns {void} */
function allowSound() {
  if (!audio) {
    const context = new AudioContext();
    audio = { context, music: new GainNode(context, { gain: musicVolume }) };
    audio.music.connect(context.destination);
    startMusic?.();
  }
  void audio.context.resume();
}

/** @param {Uint8Array} bytes @param {number} channels @returns {AudioBuffer} */
function toBuffer(bytes, channels) {
  const samples = new Float32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);
  const length = Math.floor(samples.length / channels);
  const buffer = new AudioBuffer({ length, numberOfChannels: channels, sampleRate: SAMPLE_RATE });
  for (let channel = 0; channel < channels; channel++) {
    const data = buffer.getChannelData(channel);
    for (let i = 0; i < length; i++) data[i] = samples[i * channels + channel];
  }
  return buffer;
}

/** @param {AudioNode} output @param {AudioBufferSourceOptions} options @param {number} gain @returns {Voice} */
function startVoice(output, options, gain) {
  const source = new AudioBufferSourceNode(output.context, options);
  const level = new GainNode(output.context, { gain });
  source.connect(level).connect(output);
  source.start();
  return { source, level };
}

/** Returns the time at which the fade ends.
 * @param {GainNode} level @param {number} to @param {number} milliseconds @returns {number} */
function fade({ gain, context }, to, milliseconds) {
  const [from, end] = [gain.value, context.currentTime + Math.max(milliseconds, 5) / 1000];
  gain.cancelScheduledValues(0).setValueAtTime(from, context.currentTime).linearRampToValueAtTime(to, end);
  return end;
}

/** @param {number} milliseconds @returns {void} */
function stopMusic(milliseconds) {
  music?.source.stop(fade(music.level, 0, milliseconds));
  music = startMusic = undefined;
}

/** @type {Record<string, Service>} */
const soundServices = {
  play(details, bytes) {
    const [channels, rate, volume] = details.split(" ").map(Number);
    // Sounds that waited in a hidden tab would all come at once.
    if (!audio || document.hidden) return;
    startVoice(audio.context.destination, { buffer: toBuffer(bytes, channels), playbackRate: rate / SAMPLE_RATE }, volume / 1000);
  },
  music(details, bytes) {
    const [channels, rate, volume, milliseconds] = details.split(" ").map(Number);
    stopMusic(milliseconds);
    const options = { buffer: toBuffer(bytes, channels), playbackRate: rate / SAMPLE_RATE, loop: true };
    startMusic = () => {
      if (!audio) return;
      music = startVoice(audio.music, options, 0);
      fade(music.level, volume / 1000, milliseconds);
    };
    startMusic();
  },
  stopMusic: (milliseconds) => stopMusic(Number(milliseconds)),
  musicVolume(level) {
    musicVolume = Number(level) / 1000;
    if (audio) fade(audio.music, musicVolume, 0);
  },
};

// The line to a server

/** A server speaks every eight seconds, so a line this quiet is dead. */
const SILENCE_MS = 25_000;
/** @type {WebSocket | undefined} */ let socket;
/** Each message after a plus, and the cause of the end after a minus. @type {string[]} */ let received = [];
let socketNumber = 0;
let watchdog = 0;

/** @returns {void} */
function disconnect() {
  clearTimeout(watchdog);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = undefined;
}

/** @param {string} cause @returns {void} */
function loseLine(cause) {
  disconnect();
  received.push(`-${cause}`);
  wakeEvenIfHidden();
}

/** @returns {void} */
function expectMore() {
  clearTimeout(watchdog);
  watchdog = setTimeout(() => loseLine("it does not answer"), SILENCE_MS);
}

/** @type {Record<string, Service>} */
const networkServices = {
  connect(url, bytes) {
    const first = new TextDecoder().decode(bytes);
    disconnect();
    received = [];
    if (complaint(() => (socket = new WebSocket(url))) || !socket) {
      loseLine("this page may not reach it");
    } else {
      socket.onopen = () => socket?.send(first);
      socket.onclose = () => loseLine("no felt320 server answers there");
      socket.onmessage = (event) => {
        received.push(`+${event.data}`);
        expectMore();
        wakeEvenIfHidden();
      };
      expectMore();
    }
    return String(++socketNumber);
  },
  transmit: (text) => socket?.send(text),
  receive: () => received.shift(),
  disconnect(number) {
    if (Number(number) === socketNumber) disconnect();
  },
  address: () => location.href,
  room(code) {
    const address = new URL(location.href);
    if (code) address.searchParams.set("room", code);
    else address.searchParams.delete("room");
    history.replaceState(null, "", address);
  },
  tabGet: (link) => sessionStorage.getItem(`felt320 ${link}`),
  tabSet(line) {
    const [link, secret] = line.split(" ");
    sessionStorage.setItem(`felt320 ${link}`, secret);
  },
};

// What the game asks for

/** Safari, and so any browser on an iPhone, forgets what a frame from another site has stored, with no
 * error. This says so once, and offers the game in a tab of its own. @returns {void} */
function warnIfStorageVanishes() {
  const isInForeignFrame = complaint(() => void top?.location.href) !== null;
  if (hasWarnedOfFrame || !isInForeignFrame || !navigator.vendor.startsWith("Apple")) return;
  hasWarnedOfFrame = true;
  const bar = Object.assign(document.createElement("div"), { role: "alert" });
  const link = Object.assign(document.createElement("a"), { href: location.href, target: "_blank", textContent: "Play in a tab of its own" });
  const close = Object.assign(document.createElement("button"), { textContent: "OK", onclick: () => bar.remove() });
  bar.style.cssText = "position: fixed; inset: 0 0 auto; z-index: 2; padding: 0.6em; text-align: center; font: 16px/2 system-ui, sans-serif; color: #000; background: #fbf3df";
  close.style.cssText = "font: inherit; margin-left: 1em; padding: 0 1em";
  bar.append("This browser forgets games that are saved in a frame. ", link, close);
  for (const type of ["pointerdown", "pointerup", "touchend"]) bar.addEventListener(type, (event) => event.stopPropagation());
  document.body.append(bar);
}

/** A page on a local network has no https, and so only the older way to copy.
 * @param {string} text @returns {void} */
function copyWithoutHttps(text) {
  const holder = document.body.appendChild(Object.assign(document.createElement("textarea"), { value: text, readOnly: true }));
  holder.style.cssText = field.style.cssText;
  holder.select();
  const isCopied = document.execCommand("copy");
  holder.remove();
  if (!isCopied) throw new Error("the browser did not copy");
}

/** @param {string} text @returns {Promise<void>} */
async function copy(text) {
  try {
    await (isSecureContext ? navigator.clipboard.writeText(text) : copyWithoutHttps(text));
    send("copied");
  } catch {
    send("copy-failed");
    prompt("Copy this:", text);
  }
}

/** @returns {Promise<void>} */
async function paste() {
  try {
    send(`paste ${await navigator.clipboard.readText()}`);
  } catch {
    send(`paste ${prompt("Paste here:") ?? ""}`);
  }
}

/** @param {File | undefined} file @returns {Promise<void>} */
async function sendFile(file) {
  if (!file) return;
  try {
    if (file.size > MAX_FILE) throw new Error("it is larger than the limit of 64 MiB");
    files.push(new Uint8Array(await file.arrayBuffer()));
    send(`file ${file.name}`);
  } catch (error) {
    alert(`${file.name} cannot be opened: ${/** @type {Error} */ (error).message}`);
  }
}

/** @type {Record<string, Service>} */
const services = {
  ...soundServices,
  ...networkServices,
  title: (text) => void (document.title = text),
  icon(size, bytes) {
    const [width, height] = size.split("x").map(Number);
    const picture = Object.assign(document.createElement("canvas"), { width, height });
    picture.getContext("2d")?.putImageData(new ImageData(new Uint8ClampedArray(bytes), width, height), 0, 0);
    document.querySelector('link[href="data:,"]')?.setAttribute("href", picture.toDataURL());
  },
  wake: () => wake(),
  alarm(milliseconds) {
    clearTimeout(alarm);
    if (milliseconds) alarm = setTimeout(wakeEvenIfHidden, Math.min(Number(milliseconds), 2 ** 30));
  },
  event: () => events.shift(),
  file: () => files.shift(),
  now: () => `${Date.now()} ${-new Date().getTimezoneOffset()}`,
  chosenSeed: () => chosenSeed ?? undefined,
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
  typing(text) {
    typing = text === "true";
    if (!typing) field.blur();
  },
  copy: (text) => void copy(text),
  paste: () => void paste(),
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
  open() {
    const picker = Object.assign(document.createElement("input"), { type: "file" });
    picker.addEventListener("change", () => void sendFile(picker.files?.[0]));
    picker.click();
  },
  keys() {
    const own = Object.keys(localStorage).filter((key) => key.startsWith(keyPrefix));
    return own.map((key) => key.slice(keyPrefix.length)).join("\0");
  },
  get: (key) => localStorage.getItem(keyPrefix + key),
  set(key, value) {
    warnIfStorageVanishes();
    return complaint(() => localStorage.setItem(keyPrefix + key, new TextDecoder().decode(value)));
  },
  remove: (key) => complaint(() => localStorage.removeItem(keyPrefix + key)),
};

// Frames

/** Runs a frame, and returns whether the game wants another. @param {number} milliseconds @returns {boolean} */
function runFrame(milliseconds) {
  clearTimeout(overdue);
  overdue = 0;
  const step = Math.min(milliseconds, 1000);
  const slept = Math.max(0, Math.floor(performance.now() - toldUntil - step));
  toldUntil += step + slept;
  try {
    return Boolean(game?.felt320_frame(step * 1000, slept));
  } catch (error) {
    fail(`The game has stopped: ${String(error)}`);
    throw error;
  }
}

/** Asks for a frame, unless one is coming. @returns {void} */
function wake() {
  if (scheduled || !game) return;
  scheduled = true;
  requestAnimationFrame((now) => {
    scheduled = false;
    const busy = runFrame(now - (lastFrame ?? now));
    lastFrame = busy ? now : undefined;
    if (busy) wake();
  });
}

/** A hidden tab gets no frames from the browser, yet it must still read the server and connect again.
 * @returns {void} */
function wakeEvenIfHidden() {
  wake();
  overdue ||= setTimeout(() => runFrame(0), FRAME_PATIENCE_MS);
}

/** @param {string} line @param {number} time @returns {void} */
function send(line, time = performance.now()) {
  if (game) events.push(`${Math.round(time)} ${line}`);
  wake();
}

// Input

/** @param {PointerEvent} event @returns {void} */
function onPointer(event) {
  const [x, y] = onCanvas(event);
  if (event.pointerType !== "touch") return send(`mouse ${x} ${y} ${event.buttons}`, event.timeStamp);
  // A thumb beside the picture is holding the phone.
  if (event.type === "pointerdown" && event.target !== canvas) return;
  send(`finger ${x} ${y} ${event.pointerId} ${event.type}`, event.timeStamp);
}

/** A phone allows its keyboard, the clipboard and the file picker only while it handles a tap, so
 * the game answers the tap at once. @param {TouchEvent} event @returns {void} */
function onTouchEnd(event) {
  if (!game) return;
  // Otherwise the browser follows with a mouse click, which takes the focus from the field.
  if (event.cancelable) event.preventDefault();
  allowSound();
  runFrame(0);
  if (typing && document.activeElement !== field) {
    field.value = typed = PADDING;
    field.focus({ preventScroll: true });
  } else if (!typing) {
    window.focus();
  }
}

/** Phones' keyboards rewrite whole words, so the field's change is sent as erasing and typing.
 * @returns {void} */
function onFieldInput() {
  const [before, after] = [[...typed], [...field.value]];
  let kept = 0;
  while (kept < before.length && before[kept] === after[kept]) kept++;
  for (let erased = kept; erased < before.length; erased++) {
    send("down Backspace - Backspace");
    send("up Backspace");
  }
  if (kept < after.length) send(`text ${after.slice(kept).join("")}`);
  typed = field.value;
}

/** @param {KeyboardEvent} event @returns {void} */
function onKeyDown(event) {
  if (!game || event.isComposing) return;
  allowSound();
  const isCommand = (event.ctrlKey && !event.altKey) || event.metaKey;
  const isText = [...event.key].length === 1 || ["Backspace", "Unidentified", "Process"].includes(event.key);
  if (event.target === field && isText && !isCommand) return;
  // Reloading, pasting, going back, the function keys and the like stay the browser's.
  const letter = /^[a-z]$/i.test(event.key) ? event.key : event.code.replace(/^Key/, "");
  const isOurs = isCommand ? /^[acfsyz]$/i.test(letter) : !event.altKey && !/^F([3-9]|1\d)$/.test(event.key);
  if (isOurs) event.preventDefault();
  const held = [event.shiftKey && "S", event.ctrlKey && "C", event.altKey && "A", event.metaKey && "M"];
  send(`${event.repeat ? "repeat" : "down"} ${event.code} -${held.filter(Boolean).join("")} ${event.key}`, event.timeStamp);
}

/** @param {WheelEvent} event @returns {void} */
function onWheel(event) {
  if (event.ctrlKey) return;
  // In a frame, the page around it would scroll too.
  event.preventDefault();
  wheel += Math.max(-1, Math.min(1, (event.deltaX + event.deltaY) / (event.deltaMode ? 1 : PIXELS_A_NOTCH)));
  if (Math.abs(wheel) >= 1) send(`wheel ${Math.trunc(wheel)}`);
  wheel %= 1;
}

/** @returns {void} */
function listen() {
  for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
    addEventListener(type, onPointer);
  }
  addEventListener("pointerup", allowSound);
  addEventListener("touchend", onTouchEnd, { passive: false });
  document.documentElement.addEventListener("mouseleave", () => send("leave"));
  addEventListener("contextmenu", (event) => event.preventDefault());
  addEventListener("wheel", onWheel, { passive: false });
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", (event) => send(`up ${event.code}`));
  addEventListener("paste", (event) => {
    event.preventDefault();
    send(`paste ${event.clipboardData?.getData("text") ?? ""}`);
  });
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    event.preventDefault();
    void sendFile(event.dataTransfer?.files[0]);
  });
  addEventListener("blur", () => send("blur"));
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) send("blur");
    void (document.hidden ? audio?.context.suspend() : audio?.context.resume());
  });
  addEventListener("beforeunload", (event) => {
    if (game && !game.felt320_may_close()) event.preventDefault();
    wake();
  });

  // Under 16 pixels, iOS would zoom in on it.
  field.style.cssText = "position: fixed; top: 0; left: 0; width: 1px; height: 1px; opacity: 0; font-size: 16px; pointer-events: none";
  Object.assign(field, { autocapitalize: "off", autocomplete: "off", spellcheck: false, tabIndex: -1, ariaLabel: "Text" });
  field.addEventListener("input", onFieldInput);
  field.addEventListener("focus", fit);
  field.addEventListener("blur", fit);
  addEventListener("resize", fit);
  visualViewport?.addEventListener("resize", fit);
  new ResizeObserver(fit).observe(document.documentElement);
}

/** @returns {Promise<ArrayBuffer>} */
async function fetchGame() {
  if (location.protocol === "file:") {
    throw new Error("a browser does not run it from a folder. Put it on a web server: python3 -m http.server, in this folder, will do");
  }
  // Otherwise a reload may run an older build from the cache, without asking the server.
  const response = await fetch("game.wasm", { cache: "no-cache" });
  if (!response.ok) throw new Error(`the server answered ${response.status} for game.wasm`);
  return response.arrayBuffer();
}

/** @returns {Promise<void>} */
async function start() {
  const added = await preparePlayer?.(wakeEvenIfHidden);
  const storageId = added?.storageId ?? GAME_ID;
  keyPrefix = storageId && `${storageId}\t`;
  game = await instantiate(added?.wasm ?? (await fetchGame()), { ...services, ...added?.services });
  game.main(0, 0);
  if (statusBox) statusBox.hidden = true;
  listen();
  wake();
}

start().catch((/** @type {Error} */ error) => fail(`The game could not start: ${error.message}.`));

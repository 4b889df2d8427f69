// What a page needs besides page.js to play a script: the game's own, a link's, or the one in the editor around it.
// `page.rs` is the other half.
/* global fromBase64, scriptInHash, unpack */

/** A script with its files, which are in base64.
 * @typedef {{id: string, text: string, files: Record<string, string>, sounds: Record<string, string>}} Bundle */
/** A script to play, and what the page does with it.
 * @typedef {{storageId: string, task: "site" | "play", text?: string}} Showing */

/** `felt320 web` fills this in. */
const BUNDLE = /** @type {Bundle | null} */ (/* the game */ null);
const SOUND_RATE = 44100;

/** Each of the bundle's files, in the form that the player takes it in. @returns {Promise<Map<string, Uint8Array>>} */
async function readAssets() {
  /** @type {Map<string, Uint8Array>} */
  const assets = new Map(Object.entries(BUNDLE?.files ?? {}).map(([name, base64]) => [name, fromBase64(base64)]));
  for (const [name, base64] of Object.entries(BUNDLE?.sounds ?? {})) {
    // A sound that this browser cannot decode is silent.
    const sound = await new OfflineAudioContext(1, 1, SOUND_RATE).decodeAudioData(fromBase64(base64).buffer).catch(() => undefined);
    const samples = new Float32Array(sound?.length ?? 1);
    for (let channel = 0; sound && channel < sound.numberOfChannels; channel++) {
      sound.getChannelData(channel).forEach((sample, i) => (samples[i] += sample / sound.numberOfChannels));
    }
    assets.set(name, new Uint8Array(samples.buffer));
  }
  return assets;
}

/** The player, if it is in this very file. @returns {Promise<ArrayBuffer | undefined>} */
async function inlinePlayer() {
  const base64 = document.querySelector("#player")?.textContent;
  return base64 ? (await unpack(fromBase64(base64), "gzip", Infinity)).arrayBuffer() : undefined;
}

/** @returns {void} */
function offerRemix() {
  const link = Object.assign(document.createElement("a"), { href: `./${location.hash}`, textContent: "Remix" });
  link.style.cssText = "position: fixed; top: 0; left: 0; z-index: 2; padding: 0.3em 0.7em; font: 14px/1.5 system-ui, sans-serif; color: #fbf3df; background: #000a; border-radius: 0 0 6px";
  for (const type of ["pointerdown", "pointerup", "touchend"]) link.addEventListener(type, (event) => event.stopPropagation());
  document.body.append(link);
}

/** A link's saves are its own, whatever its game is called. @returns {Promise<Showing>} */
async function showLink() {
  addEventListener("hashchange", () => location.reload());
  const text = await scriptInHash(location.hash);
  let sum = 0n;
  for (const byte of new TextEncoder().encode(text)) sum = BigInt.asUintN(64, (sum ^ BigInt(byte)) * 0x100000001b3n);
  offerRemix();
  return { storageId: `link ${sum.toString(16)}`, task: "play", text };
}

/** @param {() => void} wake @returns {Promise<Additions>} */
async function preparePlaying(wake) {
  const draft = parent === window ? null : new URLSearchParams(location.search).get("draft");
  /** @type {Showing} */
  const showing = BUNDLE ? { storageId: `lua ${BUNDLE.id}`, task: "site", text: BUNDLE.text }
    : draft ? { storageId: `draft ${draft}`, task: "play" }
    : await showLink();
  const assets = await readAssets();
  /** @type {Record<string, Service>} */
  const services = {
    task: () => showing.task,
    script() {
      const { text } = showing;
      showing.text = undefined;
      return text;
    },
    asset: (name) => assets.get(name),
    print: (line) => console.log(line),
    trouble: () => {},
  };
  if (draft && !BUNDLE) {
    for (const name of ["print", "trouble", "title"]) services[name] = (text) => parent.postMessage({ name, text }, location.origin);
    addEventListener("message", (event) => {
      if (event.source !== parent || event.origin !== location.origin) return;
      showing.text = String(event.data);
      wake();
    });
    parent.postMessage({ name: "ready" }, location.origin);
  }
  return { storageId: showing.storageId, wasm: await inlinePlayer(), services };
}

Reflect.set(globalThis, "felt320Player", preparePlaying);

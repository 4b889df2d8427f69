// How a game's wasm asks its page, or a worker, for a service. `bridge.rs` is the other half.
/* exported complaint, instantiate */
"use strict";

/** @typedef {{memory: WebAssembly.Memory, main: (argc: number, argv: number) => number,
 *   felt320_frame: (microseconds: number, millisecondsSlept: number) => number, felt320_may_close: () => number}} Game */
/** @typedef {(text: string, bytes: Uint8Array<ArrayBuffer>) => string | Uint8Array | null | void} Service */

/** Runs a call that the browser may forbid, and returns its complaint if it has one.
 * @param {() => void} change @returns {string | null} */
function complaint(change) {
  try {
    change();
    return null;
  } catch (error) {
    return String(error);
  }
}

/** @param {ArrayBuffer} wasm @param {Record<string, Service>} services @returns {Promise<Game>} */
async function instantiate(wasm, services) {
  /** @type {Uint8Array} */ let answer = new Uint8Array();
  /** @type {(at: number, length: number) => Uint8Array<ArrayBuffer>} */
  const memory = (at, length) => new Uint8Array(game.memory.buffer, at >>> 0, length);
  const imports = {
    /** @param {number[]} slices @returns {number} */
    service(...slices) {
      const [name, text, bytes] = [0, 2, 4].map((i) => memory(slices[i], slices[i + 1]));
      const decoder = new TextDecoder();
      /** @type {unknown} */ let result;
      // What the browser forbids, such as storage in a sandboxed frame, the game does without.
      complaint(() => (result = services[decoder.decode(name)](decoder.decode(text), bytes)));
      if (typeof result === "string") result = new TextEncoder().encode(result);
      if (!(result instanceof Uint8Array)) return -1;
      answer = result;
      return answer.length;
    },
    /** @param {number} to @returns {void} */
    reply: (to) => memory(to, answer.length).set(answer),
  };
  const { instance } = await WebAssembly.instantiate(wasm, { felt320: imports });
  const game = /** @type {Game} */ (/** @type {unknown} */ (instance.exports));
  return game;
}

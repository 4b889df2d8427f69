// Has the player do a long task away from the page: check a script, or tell a replay of it.
/* global instantiate */

/** @param {MessageEvent<{task: string, text: string, replay?: string}>} event @returns {Promise<void>} */
async function work({ data }) {
  /** @type {Record<string, Service>} */
  const services = {
    task: () => data.task,
    script: () => data.text,
    replay: () => data.replay,
    now: () => `${Date.now()} 0`,
  };
  for (const name of ["progress", "answer", "trouble"]) services[name] = (text) => postMessage({ name, text });
  try {
    const game = await instantiate(await (await fetch("game.wasm", { cache: "no-cache" })).arrayBuffer(), services);
    game.main(0, 0);
  } catch (error) {
    postMessage({ name: "trouble", text: `\nThis could not be done: ${String(error)}` });
  }
}

addEventListener("message", (event) => void work(event));

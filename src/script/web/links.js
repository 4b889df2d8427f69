// A script in a link: "#v1.", and then its UTF-8, deflated, in the base64 of URLs.
/* exported fromBase64, hashOfScript, scriptInHash, unpack */
"use strict";

const LINK_VERSION = 1;
const LONGEST_SCRIPT = 2 ** 20;

/** Reads either alphabet. @param {string} text @returns {Uint8Array<ArrayBuffer>} */
function fromBase64(text) {
  const letters = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

/** Fails with a RangeError as soon as it has more than `limit` bytes.
 * @param {Uint8Array<ArrayBuffer>} bytes @param {CompressionFormat} format @param {number} limit @returns {Promise<Blob>} */
async function unpack(bytes, format, limit) {
  const reader = new Blob([bytes]).stream().pipeThrough(new DecompressionStream(format)).getReader();
  const parts = [];
  for (let size = 0; size <= limit; ) {
    const { value } = await reader.read();
    if (!value) return new Blob(parts);
    parts.push(value);
    size += value.length;
  }
  throw new RangeError("too large");
}

/** @param {string} script @returns {Promise<string>} */
async function hashOfScript(script) {
  const packed = await new Response(new Blob([script]).stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `#v${LINK_VERSION}.${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

/** @param {string} hash @returns {Promise<string>} */
async function scriptInHash(hash) {
  // A chat may leave a full stop or a bracket on the end.
  const [, version, packed] = /^#v(\d+)\.([\w-]*)/.exec(hash) ?? [];
  if (!version) throw new Error("this link has no game in it");
  if (Number(version) > LINK_VERSION) throw new Error("this link is from a newer felt320");
  try {
    return await (await unpack(fromBase64(packed), "deflate", LONGEST_SCRIPT)).text();
  } catch (error) {
    const why = error instanceof RangeError ? "its script is larger than the limit of 1 MiB" : "this link has been cut short or changed. Ask for the whole of it";
    throw new Error(why, { cause: error });
  }
}

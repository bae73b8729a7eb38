// SHA-256 and HMAC-SHA-256. They come from a library because browsers withhold `crypto.subtle` over plain HTTP.
import { hmac as hmacWith } from "../vendor/noble-hashes/hmac.js";
import { sha256 } from "../vendor/noble-hashes/sha2.js";

export { sha256 };

/**
 * Return the HMAC-SHA-256 of a message.
 * @param {Uint8Array} key
 * @param {Uint8Array} message
 */
export const hmac = (key, message) => hmacWith(sha256, key, message);

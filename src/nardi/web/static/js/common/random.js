// Random values. Browsers withhold `crypto.randomUUID` over plain HTTP.
import { toHex } from "./format.js";

/** Return 16 random bytes as hexadecimal digits. */
export const randomHex = () => toHex(crypto.getRandomValues(new Uint8Array(16)));

// Numbers, dates and bytes as the reader sees them.
import { language } from "./i18n.js";

// Some browsers ship without Georgian month names; figures are then better than English.
const dated = Intl.DateTimeFormat.supportedLocalesOf(language).length ? language : "de";
const moments = new Intl.DateTimeFormat(dated, { dateStyle: "medium", timeStyle: "short" });
const days = new Intl.DateTimeFormat(dated, { dateStyle: "medium" });

/** @param {string} when */
export const dateAndTime = (when) => moments.format(new Date(when));

/** @param {string} when */
export const date = (when) => days.format(new Date(when));

// Russian writes numbers as Georgian does.
const numbered = Intl.NumberFormat.supportedLocalesOf(language).length ? language : "ru";
/** @param {Intl.NumberFormatOptions} options */
export const numbers = (options) => new Intl.NumberFormat(numbered, options).format;
export const amount = numbers({ maximumFractionDigits: 1 });
export const signed = numbers({ maximumFractionDigits: 1, signDisplay: "exceptZero" });
export const equity = numbers({ minimumFractionDigits: 3, maximumFractionDigits: 3, signDisplay: "exceptZero" });

/** @param {number} rating */
export const rounded = (rating) => String(Math.round(rating));

/** @param {Uint8Array} bytes */
export const hex = (bytes) => Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");

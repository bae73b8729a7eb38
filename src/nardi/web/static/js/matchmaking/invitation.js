// One offer. Its host waits here with the link; anyone else reads the rules and sits down.
import { call, explain, getCatalogue, sitDown } from "../common/api.js";
import { fill, find, html, onClick, tell } from "../common/dom.js";
import { rounded } from "../common/format.js";
import { computerName, lengthName, rulesLine, rulesName } from "../common/labels.js";
import { t } from "../common/i18n.js";
import { clockName, dealKind, dealName } from "../matches/terms.js";
import { follow } from "../common/socket.js";
import { arrival, me } from "../accounts/me.js";
import { askName, complain, factList, fieldOf, onSubmit, personLink, setHeading, subject } from "../common/arena-page.js";
import { ruleFacts } from "../matches/rules-picker.js";

/** @import {Invitation} from "../online/shapes.js" */

const WIDEN_EVERY = 4000;
const path = `offers/${subject}`;
const quick = location.search === "?quick";
const link = /** @type {HTMLInputElement} */ (find("#link"));
/** I have asked for the seat, or to be rid of the offer, so its closing is no news. */
let leaving = false;

/** @param {Invitation} offer */
function showTerms({ host, host_name, host_rating, rules, length, terms, escrow }) {
  fill(
    find("#about"),
    html("h2", {}, rulesName(rules)),
    html("p", {}, rulesLine(rules)),
    factList("facts", [
      [t("profile.title"), html("span", {}, personLink(host, host_name), host_name && ` · ${host_rating === null ? t("seat.guest") : rounded(host_rating)}`)],
      [t("lobby.length"), lengthName(length)],
      [t("clock.title"), clockName(terms.clock)],
      [t("hall.kind"), dealName(terms)],
      [t("offer.escrow"), escrow > 0 && t("coins.count", { count: escrow })],
    ]),
    html("p", { class: "note" }, t(`deal.${dealKind(terms)}.line`)),
  );
  fill(find("#details"), factList("facts", [...ruleFacts(rules, length !== null), [t("offer.watchers"), t(terms.listed ? "offer.yes" : "offer.no")]]));
}

/** @param {string} text @param {string} [href] @param {string} [label] */
function close(text, href, label) {
  if (leaving) return;
  find("#offer").hidden = true;
  setHeading(t("offer.title"));
  tell(find("#problem"), text);
  const onward = find("#onward");
  onward.hidden = false;
  if (href) onward.setAttribute("href", href);
  if (label) onward.textContent = label;
}

/** @param {Invitation} offer */
function show(offer) {
  const hosting = offer.host === me?.id;
  if (offer.match) return hosting ? location.replace(`/play/${offer.match}`) : close(t("offer.taken"), `/play/${offer.match}`, t("hall.see"));
  setHeading(hosting ? t(quick ? "offer.searching" : "offer.waiting") : t("offer.from", { name: offer.host_name ?? t("seat.guest") }));
  showTerms(offer);
  link.value = offer.url ?? location.origin + location.pathname;
  if (offer.qr && hosting) find("#code").setAttribute("src", offer.qr);
  const shown = { offer: true, hosting, sitting: !hosting, sharing: !offer.invited, code: offer.qr, share: offer.url, local: !offer.url, decline: offer.invited === me?.id };
  for (const [id, on] of Object.entries(shown)) find(`#${id}`).hidden = !on;
}

async function widen() {
  const { match } = await call(`${path}/pairing`, {}).catch(() => ({}));
  if (match) location.replace(`/play/${match}`);
  else if (!find("#offer").hidden) setTimeout(widen, WIDEN_EVERY);
}

/** @template T @param {Promise<T>} request that takes me elsewhere if it is granted */
function leaveBy(request) {
  leaving = true;
  return request.catch((failure) => {
    leaving = false;
    throw failure;
  });
}

const named = askName(find("#sit"));
onSubmit(find("#sit"), (values) => named(values).then(() => leaveBy(sitDown(`${path}/accept`, {}))));
onSubmit(find("#computer"), ({ level }) => sitDown(`${path}/computer`, { level }));
onClick("withdraw", () => leaveBy(call(path, undefined, "DELETE")).then(() => location.replace("/online"), complain));
find("#copy").addEventListener("click", async () => {
  link.select();
  // Over plain HTTP a browser has no clipboard to offer, but it still copies what is selected.
  if ((await navigator.clipboard?.writeText(link.value).then(() => true, () => false)) || document.execCommand("copy")) find("#copy").textContent = t("offer.copied");
});

Promise.all([getCatalogue(), arrival]).then(([{ levels }]) => {
  fill(fieldOf(find("#computer"), "level"), ...levels.map((level) => new Option(computerName(level), level)));
  follow(`${path}/socket`, show, (code) => close(explain({ code, error: "" })));
  if (quick) setTimeout(widen, WIDEN_EVERY);
}, complain);

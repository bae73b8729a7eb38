// The page of one offer. Its host waits here with the link; anyone else reads the rules and accepts.
import { askName } from "../accounts/ask-name.js";
import { me, meLoaded } from "../accounts/me.js";
import { getCatalogue, problemMessage, requestJson, startMatch } from "../common/api.js";
import { factList, pageId, personLink, setHeading, showError } from "../common/arena-page.js";
import { find, html, onClick, setChildren, showText } from "../common/dom.js";
import { formatRating } from "../common/format.js";
import { fieldOf, onSubmit } from "../common/forms.js";
import { t } from "../common/i18n.js";
import { computerName, lengthName, rulesLine, rulesName } from "../common/labels.js";
import { subscribe } from "../common/socket.js";
import { ruleFacts } from "../matches/rules-picker.js";
import { clockName, termsKind, termsName } from "../matches/terms.js";

/** @import {InvitationResponse} from "../api-types.js" */

const PAIRING_RETRY = 4000;
const path = `offers/${pageId}`;
const quick = location.search === "?quick";
const link = /** @type {HTMLInputElement} */ (find("#link"));
/** I have asked for the seat, or to be rid of the offer, so its closing is no news. */
let leaving = false;

/**
 * Show an offer's rules and terms.
 * @param {InvitationResponse} offer
 */
function showTerms({ host, host_name, host_rating, rules, length, terms, escrow }) {
  setChildren(
    find("#about"),
    html("h2", {}, rulesName(rules)),
    html("p", {}, rulesLine(rules)),
    factList("facts", [
      [
        t("profile.title"),
        html(
          "span",
          {},
          personLink(host, host_name),
          host_name && ` · ${host_rating === null ? t("seat.guest") : formatRating(host_rating)}`,
        ),
      ],
      [t("lobby.length"), lengthName(length)],
      [t("clock.title"), clockName(terms.clock)],
      [t("hall.kind"), termsName(terms)],
      [t("offer.escrow"), escrow > 0 && t("coins.count", { count: escrow })],
    ]),
    html("p", { class: "note" }, t(`deal.${termsKind(terms)}.line`)),
  );
  setChildren(
    find("#details"),
    factList("facts", [
      ...ruleFacts(rules, length !== null),
      [t("offer.watchers"), t(terms.listed ? "offer.yes" : "offer.no")],
    ]),
  );
}

/**
 * Replace the offer with the reason that it is closed, and a link onwards.
 * @param {string} text
 * @param {string} [href]
 * @param {string} [label]
 */
function showClosed(text, href, label) {
  if (leaving) return;
  find("#offer").hidden = true;
  setHeading(t("offer.title"));
  showText(find("#problem"), text);
  const onward = find("#onward");
  onward.hidden = false;
  if (href) onward.setAttribute("href", href);
  if (label) onward.textContent = label;
}

/**
 * Show an offer, or go to its match once it is accepted.
 * @param {InvitationResponse} offer
 */
function show(offer) {
  const hosting = offer.host === me?.id;
  if (offer.match)
    return hosting
      ? location.replace(`/play/${offer.match}`)
      : showClosed(t("offer.taken"), `/play/${offer.match}`, t("hall.see"));
  setHeading(
    hosting
      ? t(quick ? "offer.searching" : "offer.waiting")
      : t("offer.from", { name: offer.host_name ?? t("seat.guest") }),
  );
  showTerms(offer);
  link.value = offer.url ?? location.origin + location.pathname;
  if (offer.qr && hosting) find("#code").setAttribute("src", offer.qr);
  const shown = {
    offer: true,
    hosting,
    sitting: !hosting,
    sharing: !offer.invited,
    code: offer.qr,
    share: offer.url,
    local: !offer.url,
    decline: offer.invited === me?.id,
  };
  for (const [id, on] of Object.entries(shown)) find(`#${id}`).hidden = !on;
}

async function retryPairing() {
  const { match } = await requestJson(`${path}/pairing`, {}).catch(() => ({}));
  if (match) location.replace(`/play/${match}`);
  else if (!find("#offer").hidden) setTimeout(retryPairing, PAIRING_RETRY);
}

/**
 * Await a request that leaves this page, and meanwhile ignore the offer's closing.
 * @template T
 * @param {Promise<T>} request that takes me elsewhere if it is granted
 */
function leaveBy(request) {
  leaving = true;
  return request.catch((failure) => {
    leaving = false;
    throw failure;
  });
}

const saveName = askName(find("#sit"));
onSubmit(find("#sit"), (values) => saveName(values).then(() => leaveBy(startMatch(`${path}/accept`, {}))));
onSubmit(find("#computer"), ({ level }) => startMatch(`${path}/computer`, { level }));
onClick("withdraw", () =>
  leaveBy(requestJson(path, undefined, "DELETE")).then(() => location.replace("/online"), showError),
);
find("#copy").addEventListener("click", async () => {
  link.select();
  // Over plain HTTP a browser has no clipboard to offer, but it still copies what is selected.
  if (
    (await navigator.clipboard?.writeText(link.value).then(
      () => true,
      () => false,
    )) ||
    document.execCommand("copy")
  )
    find("#copy").textContent = t("offer.copied");
});

Promise.all([getCatalogue(), meLoaded]).then(([{ levels }]) => {
  setChildren(fieldOf(find("#computer"), "level"), ...levels.map((level) => new Option(computerName(level), level)));
  subscribe(`${path}/socket`, show, (code) => showClosed(problemMessage({ code })));
  if (quick) setTimeout(retryPairing, PAIRING_RETRY);
}, showError);

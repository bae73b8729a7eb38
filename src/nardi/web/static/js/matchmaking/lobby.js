// The lobby: make an offer or take one, and watch what is being played.
import { call, getCatalogue } from "../common/api.js";
import { SIDES } from "../board/position.js";
import { fill, find, html, icon, refill, tell, writeField } from "../common/dom.js";
import { amount, rounded } from "../common/format.js";
import { matchRow } from "../matches/match-row.js";
import { MONEY, lengthChoices } from "../matches/rule-options.js";
import { lengthName, rulesLine, rulesName } from "../common/labels.js";
import { recall, remember } from "../common/storage.js";
import { tournamentRow } from "../tournaments/tournament-row.js";
import { t } from "../common/i18n.js";
import { dealLine } from "../matches/terms.js";
import { follow } from "../common/socket.js";
import { arrival, me, watchMe } from "../accounts/me.js";
import { askName, complain, explainChips, fieldOf, onSubmit, personLink, useField, valuesOf } from "../common/arena-page.js";
import { CLOCKS, RulesPicker, clockChoices } from "../matches/rules-picker.js";

/** @import {Catalogue, Options, Seats} from "../api-types.js" */
/** @import {Lobby, Offer, Room} from "../online/shapes.js" */

const form = find("#order");
const wanted = new URLSearchParams(location.search);
const invited = wanted.get("challenge");
const choice = recall("online", { table: "", kind: "casual", length: "3", clock: "standard", room: "", options: /** @type {Record<string, Options>} */ ({}) });

/** @param {Offer} offer */
function offerRow({ id, host, host_name, host_rating, invited: guest, rules, length, terms }) {
  const mark = host === me?.id ? t("hall.yours") : guest && t("hall.for_you");
  const tags = [host_rating === null ? host_name && t("seat.guest") : rounded(host_rating), mark, !rules.table && t("lobby.changed")];
  return html(
    "li",
    { class: "item" },
    html(
      "div",
      {},
      html("h3", {}, personLink(host, host_name), ...tags.map((tag) => tag && html("span", { class: "tag" }, tag))),
      html("p", {}, html("strong", {}, `${rulesName(rules)} · ${lengthName(length)}`), ` · ${dealLine(terms)}`),
      html("p", {}, rulesLine(rules)),
    ),
    html("a", { class: host === me?.id ? "button" : "button primary", href: `/join/${id}` }, t("hall.see")),
  );
}

/** @param {Lobby} lobby */
function showLobby({ offers, tables, tournaments }) {
  const unlisted = [...(me?.invitations ?? []), ...(me?.offers ?? []).filter((offer) => !offer.in_lobby)];
  refill(find("#offers"), ...[...unlisted, ...offers].map(offerRow));
  refill(find("#tables"), ...tables.map((match) => matchRow({ ...match, mine: mySides(match.seats) })));
  refill(find("#cups"), ...tournaments.map(tournamentRow));
  find("#cups-title").hidden = !tournaments.length;
  tell(find("#purse"), me ? t("coins.count", { count: me.coins }) : "");
}

/** @param {Seats} seats */
const mySides = (seats) => SIDES.filter((side) => me && seats[side].player === me.id);

/** @param {Room} room @param {number} place */
function roomChip({ name, stake, opens_at }, place) {
  const open = (me?.winnings ?? 0) >= opens_at;
  const input = html("input", { type: "radio", name: "room", value: name });
  input.disabled = !open;
  input.checked = open && (!place || name === choice.room);
  const line = open ? t("deal.stake", { count: stake }) : t("hall.opens_at", { count: amount(opens_at) });
  return html("label", {}, input, html("strong", {}, t(`room.${name}`), !open && icon("lock")), html("span", {}, line));
}

/** Rule a choice out of a list, and move off it. @param {string} name @param {string} value @param {boolean} barred @param {string} instead */
function bar(name, value, barred, instead) {
  const field = fieldOf(form, name);
  find(`[value="${value}"]`, field).toggleAttribute("disabled", barred);
  if (barred && field.value === value) field.value = instead;
}

/** @param {Catalogue} catalogue @param {Lobby} lobby */
function buildForm(catalogue, { rooms }) {
  const rules = new RulesPicker(catalogue, choice.options);
  const named = askName(form);
  fill(fieldOf(form, "length"), ...lengthChoices(catalogue.longest_match));
  fill(fieldOf(form, "clock"), ...clockChoices());
  fill(find("#rooms"), ...rooms.map(roomChip));
  for (const name of /** @type {const} */ (["table", "length", "clock"])) {
    const field = /** @type {HTMLSelectElement} */ (fieldOf(form, name));
    writeField(field, choice[name]);
    field.selectedIndex = Math.max(0, field.selectedIndex);
  }
  for (const chip of form.querySelectorAll("input")) if (chip.name === "kind" && chip.value === choice.kind) chip.checked = true;

  function refresh() {
    const { kind } = valuesOf(form);
    useField(form, "room", kind === "coins");
    useField(form, "length", kind !== "coins");
    bar("length", MONEY, kind === "rated", "3");
    bar("clock", "none", kind === "rated" || kind === "coins", "standard");
    rules.show(kind === "coins" || fieldOf(form, "length").value === MONEY);
    explainChips(form);
    const { table, length = choice.length, clock, room = choice.room } = valuesOf(form);
    remember("online", Object.assign(choice, { table, kind, length, clock, room, options: rules.wishes }));
  }
  form.addEventListener("change", refresh);
  refresh();
  form.hidden = false;

  onSubmit(form, async (values, way) => {
    const { kind, length, clock, room } = values;
    await named(values);
    const order = { ...rules.order, kind: room ? "casual" : kind, room, length: Number(length) || null, clock: CLOCKS[clock] };
    const quick = way === "quick" && !invited;
    const offer = await (quick ? call("pairing", order) : call("offers", { ...order, in_lobby: way === "post", invited }));
    location.assign(offer.match ? `/play/${offer.match}` : `/join/${offer.id}${quick ? "?quick" : ""}`);
  });
}

async function start() {
  /** @type {[Catalogue, Lobby, void]} */
  let [catalogue, lobby] = await Promise.all([getCatalogue(), call("lobby"), arrival]);
  watchMe(() => showLobby(lobby));
  follow("lobby/socket", (/** @type {Lobby} */ now) => showLobby((lobby = now)));
  if (invited) {
    const { name } = await call(`players/${encodeURIComponent(invited)}`);
    find("#purpose").textContent = t("hall.challenging", { name: name ?? t("seat.guest") });
    [find("#ways").hidden, find("#challenge").hidden] = [true, false];
  } else if (wanted.has("invite")) {
    const invite = find("#ways [value=invite]");
    find("#purpose").textContent = invite.textContent;
    find("#ways .primary").classList.remove("primary");
    invite.classList.add("primary");
    find("#ways").prepend(invite);
  }
  buildForm(catalogue, lobby);
}

start().catch(complain);

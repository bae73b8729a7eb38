// The page of one tournament, kept up to date: for its entrants, its director, and anyone who watches or prints it.
import { askName } from "../accounts/ask-name.js";
import { me, meLoaded, watchMe } from "../accounts/me.js";
import { problemMessage, requestJson } from "../common/api.js";
import { factList, pageId, setHeading, showError } from "../common/arena-page.js";
import {
  closeDialog,
  find,
  html,
  icon,
  onClick,
  openDialog,
  setChildren,
  showText,
  updateChildren,
} from "../common/dom.js";
import { fieldOf, onSubmit } from "../common/forms.js";
import { t } from "../common/i18n.js";
import { rulesLine, rulesName } from "../common/labels.js";
import { personLink } from "../common/person-link.js";
import { subscribe } from "../common/socket.js";
import { ruleFacts } from "../matches/rules-picker.js";
import { clockName } from "../matches/terms.js";
import { brackets, entrantName } from "./brackets.js";
import { standingsRows } from "./standings.js";
import { tournamentLine } from "./tournament-row.js";

/** @import {PairingResponse, TournamentResponse} from "../api-types.js" */

const path = `tournaments/${pageId}`;
/** @type {TournamentResponse | null} */
let shown = null;
/**
 * The pairing whose result the director is entering.
 * @type {PairingResponse | undefined}
 */
let editedPairing;

const myEntry = () => shown?.entrants.find(({ player, withdrawn }) => player === me?.id && !withdrawn);
const namesField = fieldOf(find("#names"), "names");
const typedNames = () => namesField.value.split("\n").filter((name) => name.trim());

function enableStart() {
  find("#start").toggleAttribute("disabled", (shown?.entrants.length ?? 0) + typedNames().length < 2);
}

/**
 * Make the description of a tournament's rules and format.
 * @param {TournamentResponse} tournament
 */
function about({
  rules,
  system,
  director,
  director_name,
  lengths,
  final_length,
  consolation_length,
  seeding,
  rated,
  clock,
}) {
  const facts = factList("facts", [
    [t("cup.director"), personLink(director, director_name)],
    [t("cup.lengths"), lengths.join(", ")],
    [t("cup.final_length"), final_length?.toString()],
    [t("cup.consolation_length"), consolation_length?.toString()],
    [t("cup.seeding"), t(`cup.seeding.${seeding}`)],
    [t("clock.title"), clock && clockName(clock)],
    [t("cup.no_show"), clock && !clock.days && String(clock.arrival_seconds / 60)],
    [t("deal.rated"), clock && t(rated ? "offer.yes" : "offer.no")],
    ...ruleFacts(rules, true),
  ]);
  return [
    html("h2", {}, rulesName(rules)),
    html("p", {}, rulesLine(rules)),
    facts,
    html("p", { class: "note" }, t(`cup.system.${system}.line`)),
  ];
}

/**
 * Show a tournament, and the controls that apply to me.
 * @param {TournamentResponse} tournament
 */
function show(tournament) {
  shown = tournament;
  const { title, status, club_night, entrants, pairings, standings, champion } = tournament;
  const directing = tournament.director === me?.id && status !== "cancelled";
  const [registering, unfinished, entry] = [
    status === "registering",
    status === "registering" || status === "running",
    myEntry(),
  ];
  const mine = pairings.find(
    ({ first, second, live_score }) => live_score && entry && [first, second].includes(entry.number),
  );
  setHeading(title);
  updateChildren(
    find("#summary"),
    html("span", { class: `tag ${status}` }, t(`cup.status.${status}`)),
    ` ${tournamentLine(tournament)}`,
  );
  updateChildren(
    find("#champion"),
    html("span", { class: "seal" }, icon("trophy")),
    html("small", {}, t("cup.champion")),
    html("bdi", {}, entrantName(tournament, champion)),
  );
  const scrolled = [...document.querySelectorAll(".rounds")].map((rounds) => rounds.scrollLeft);
  updateChildren(find("#draw"), ...brackets(tournament, directing));
  document.querySelectorAll(".rounds").forEach((rounds, index) => {
    rounds.scrollLeft = scrolled[index] ?? 0;
  });
  updateChildren(find("#field"), ...standingsRows(tournament, directing, me?.id));
  updateChildren(find("#about"), ...about(tournament));
  showText(find("#unplaced"), t(`cup.unplaced.${tournament.system}`));
  showText(find("#field-title"), t(pairings.length ? "cup.standings" : "cup.entrants"));
  find("#my-match").setAttribute("href", `/play/${mine?.match}`);
  find("#enter button").classList.toggle("primary", !directing);
  enableStart();
  const parts = {
    tournament: true,
    papers: pairings.length,
    champion,
    "no-champion": status === "finished" && !champion,
    unplaced: standings.some(({ placed }) => !placed),
    "my-match": mine,
    none: !entrants.length,
    enter: registering && !club_night && !entry,
    names: registering && club_night && directing,
    start: registering && directing,
    withdraw: unfinished && entry && !directing,
    cancel: unfinished && directing,
  };
  for (const [id, on] of Object.entries(parts)) find(`#${id}`).hidden = !on;
}

/**
 * Send a change to the tournament, and show the result.
 * @param {string} tail
 * @param {object} [body]
 * @param {string} [method]
 */
async function change(tail, body, method = "POST") {
  showText(find("#problem"), "");
  show(await requestJson(`${path}/${tail}`, body, method));
}

/**
 * Ask whether to go ahead, and return the answer.
 * @param {string} consequence
 * @returns {Promise<boolean>}
 */
function askToConfirm(consequence) {
  const dialog = /** @type {HTMLDialogElement} */ (find("#sure"));
  find("#consequence").textContent = consequence;
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((answer) =>
    dialog.addEventListener("close", () => answer(dialog.returnValue === "yes"), { once: true }),
  );
}

/**
 * Send a correction, and ask before it discards later results.
 * @param {(discard_later: boolean) => Promise<void>} send
 */
const correct = (send) =>
  send(false).catch(async (failure) => {
    if (failure.cause !== "later_results") throw failure;
    if (await askToConfirm(t("cup.discard.line"))) await send(true);
  });

/**
 * Undo a withdrawal or a result.
 * @param {string} tail
 */
const undo = (tail) => correct((discard) => change(`${tail}?discard_later=${discard}`, undefined, "DELETE"));

/**
 * Withdraw an entrant, after asking if the tournament has started.
 * @param {number | undefined} number
 */
async function withdraw(number) {
  if (!shown || !number) return;
  const consequence = t(shown.status === "finished" ? "cup.withdraw.late" : "cup.withdraw.line", {
    name: entrantName(shown, number),
  });
  const agreed = shown.status === "registering" || (await askToConfirm(consequence));
  if (agreed) await change(`entrants/${number}`, undefined, "DELETE").catch(showError);
}

onClick("result", (key) => {
  const tournament = shown;
  editedPairing = tournament?.pairings.find((pairing) => pairing.key === key);
  if (!tournament || !editedPairing) return;
  const { first, second, winner, result, length } = editedPairing;
  const chips = [first, second].map((slot) => {
    const input = html("input", { type: "radio", name: "winner", value: slot, required: "" });
    input.checked = slot === winner;
    return html("label", {}, input, entrantName(tournament, slot));
  });
  setChildren(find("#winners"), ...chips);
  const lost = fieldOf(find("#score"), "lost");
  lost.setAttribute("max", String(length - 1));
  lost.value = result?.score ? String(Math.min(...result.score)) : "";
  find("#clear").hidden = !result;
  showText(find("#score .problem"), "");
  openDialog("result");
});

onSubmit(find("#score"), async ({ winner, lost }) => {
  if (!editedPairing) return;
  const { key, first, length } = editedPairing;
  const points = [length, Number(lost)];
  const result = {
    winner: Number(winner),
    score: lost ? (Number(winner) === first ? points : points.reverse()) : null,
  };
  await correct((discard_later) => change(`results/${key}`, { ...result, discard_later }, "PUT"));
  closeDialog("result");
});

find("#clear").addEventListener("click", async () => {
  if (!shown?.club_night && !(await askToConfirm(t("cup.clear.line")))) return;
  await undo(`results/${editedPairing?.key}`).then(
    () => closeDialog("result"),
    (failure) => showError(failure, find("#score .problem")),
  );
});

onClick("reinstate", async (number) => {
  if (shown && (await askToConfirm(t("cup.reinstate.line", { name: entrantName(shown, Number(number)) }))))
    await undo(`entrants/${number}/withdrawal`).catch(showError);
});

const saveName = askName(find("#enter"));
onSubmit(find("#enter"), (values) => saveName(values).then(() => change("entry")));
// Start submits this form too, so that names which were typed and not yet added are in the draw.
onSubmit(find("#names"), async (_, button) => {
  const names = typedNames();
  if (names.length) {
    await change("entrants", { names });
    // More may have been typed meanwhile.
    namesField.value = typedNames()
      .filter((name) => !names.includes(name))
      .join("\n");
    enableStart();
  }
  if (button === "start") await change("start").catch(showError);
});
namesField.addEventListener("input", enableStart);
onClick("withdraw", (number) => withdraw(Number(number)));
find("#withdraw").addEventListener("click", () => withdraw(myEntry()?.number));
find("#cancel").addEventListener(
  "click",
  async () => (await askToConfirm(t("cup.cancel.line"))) && change("cancel").catch(showError),
);
find("#print").addEventListener("click", () => print());
find("#sheet").setAttribute("href", `/api/${path}/standings.csv`);

meLoaded.then(() => {
  subscribe(`${path}/socket`, show, (code) => showError(problemMessage({ code })));
  watchMe(() => shown && show(shown));
});

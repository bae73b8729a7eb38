// Entering, adding and withdrawing players, and starting the tournament.
import { askName } from "../accounts/ask-name.js";
import { me } from "../accounts/me.js";
import { showError } from "../common/arena-page.js";
import { find, onClick } from "../common/dom.js";
import { fieldOf, onSubmit } from "../common/forms.js";
import { t } from "../common/i18n.js";
import { MemberChecklist, fetchRoster } from "../members/picker.js";
import { entrantName } from "./rounds.js";
import { askToConfirm, change, isDirecting, myEntry, showParts, shown, undo, watchTournament } from "./state.js";

const form = find("#names");
const namesField = fieldOf(form, "names");
const checklist = new MemberChecklist(find("#roster"));
/** @type {ReturnType<typeof fetchRoster> | undefined} */
let roster;
let offered = "";

const typedNames = () => namesField.value.split("\n").filter((name) => name.trim());

function enableStart() {
  const count = (shown?.entrants.length ?? 0) + typedNames().length + checklist.chosen.length;
  find("#start").toggleAttribute("disabled", count < 2);
}

/** Offer the members who have not entered. */
async function offerMembers() {
  roster ??= fetchRoster();
  const members = (await roster).filter(({ id }) => !shown?.entrants.some(({ member }) => member === id));
  // Results arrive all the time, and must not redraw the list under a finger.
  const ids = members.map(({ id }) => id).join();
  if (ids !== offered) checklist.show(members);
  offered = ids;
  showParts({ roster: members.length });
}

watchTournament(({ status, club_night, takes_entries, uses_roster, next_draw, pairings }) => {
  const [directing, entry, registering] = [isDirecting(), myEntry(), status === "registering"];
  const adding = takes_entries && club_night && directing;
  const asMember = uses_roster && Boolean(me?.club?.member);
  const toPlay = pairings.some(
    ({ first, second, winner }) => winner === "pending" && entry && [first, second].includes(entry.number),
  );
  const stillIn = registering || (status === "running" && (toPlay || next_draw));
  find("#enter button").classList.toggle("primary", !directing);
  find("#adding").classList.toggle("late", !registering);
  if (find("#adding").dataset.status !== status) find("#adding").toggleAttribute("open", registering);
  find("#adding").dataset.status = status;
  enableStart();
  showParts({
    enter: takes_entries && !entry && (!club_night || asMember),
    adding,
    start: registering && directing,
    withdraw: stillIn && entry && !entry.withdrawn && !entry.out && !directing,
  });
  if (adding && uses_roster && (asMember || me?.club?.organiser)) offerMembers().catch(showError);
});

/**
 * Withdraw an entrant, after asking if the tournament has started.
 * @param {number | undefined} number
 */
async function withdraw(number) {
  if (!shown || !number) return;
  const running = shown.system === "swiss" ? "cup.withdraw.swiss" : "cup.withdraw.line";
  const consequence = t(shown.status === "finished" ? "cup.withdraw.late" : running, {
    name: entrantName(shown, number),
  });
  const agreed = shown.status === "registering" || (await askToConfirm(consequence));
  if (agreed) await change(`entrants/${number}`, undefined, "DELETE").catch(showError);
}

onClick("reinstate", async (number) => {
  if (!shown) return;
  const line = shown.system === "swiss" ? "cup.reinstate.swiss" : "cup.reinstate.line";
  if (await askToConfirm(t(line, { name: entrantName(shown, Number(number)) })))
    await undo(`entrants/${number}/withdrawal`).catch(showError);
});

const saveName = askName(find("#enter"));
onSubmit(find("#enter"), (values) => saveName(values).then(() => change("entry")));
// Start submits this form too, so that those who were typed or ticked and not yet added are in the draw.
onSubmit(form, async (_, button) => {
  const [names, members] = [typedNames(), checklist.chosen];
  if (names.length || members.length) {
    await change("entrants", { names, members });
    // More may have been typed meanwhile.
    namesField.value = typedNames()
      .filter((name) => !names.includes(name))
      .join("\n");
    enableStart();
  }
  if (button === "start") await change("start").catch(showError);
});
for (const event of ["input", "click"]) form.addEventListener(event, enableStart);
onClick("withdraw", (number) => withdraw(Number(number)));
find("#withdraw").addEventListener("click", () => withdraw(myEntry()?.number));

// The account page: signing up and in, my coins, and my data.
import { transferRow } from "../coins/transfer-row.js";
import { requestJson } from "../common/api.js";
import { factList, setHeading, showError } from "../common/arena-page.js";
import { closeDialog, find, findAll, html, openDialog, setChildren, showText, updateChildren } from "../common/dom.js";
import { formatAmount } from "../common/format.js";
import { fieldOf, onSubmit, toggleField } from "../common/forms.js";
import { t } from "../common/i18n.js";
import { showPagedList } from "../common/paged-list.js";
import { me, meLoaded, setMe, watchMe } from "./me.js";

/** @import {TournamentListResponse} from "../api-types.js" */

let leaving = false;

/** Go back to the page that asked for an account, if it is one of this site's. */
function returnToReferrer() {
  leaving = true;
  const then = new URL(new URLSearchParams(location.search).get("then") ?? "/account", location.origin);
  location.assign(then.origin === location.origin ? then : "/account");
}

function show() {
  const kind = me ? (me.account ? "account" : "guest") : "stranger";
  for (const node of findAll("[data-for]")) node.hidden = !node.dataset.for?.includes(kind);
  if (!me) return;
  if (me.account && me.name) setHeading(me.name);
  find("#profile").setAttribute("href", `/players/${me.id}`);
  toggleField(find("#delete"), "password", me.account);
  const figures = factList("", [
    [t("coins.title"), formatAmount(me.coins)],
    [t("account.in_escrow"), formatAmount(me.in_escrow)],
    [t("account.winnings"), formatAmount(me.winnings)],
  ]);
  updateChildren(find("#coins"), ...figures.children);
}

/**
 * Save a form when it is submitted, and say that it was saved.
 * @param {string} id of a form that stays on the page
 * @param {(values: Record<string, string>) => Promise<unknown>} save
 */
function onSave(id, save) {
  onSubmit(find(id), async (values) => {
    showText(find(`${id} .done`), "");
    await save(values);
    for (const field of find(id).querySelectorAll("input")) if (field.type === "password") field.value = "";
    showText(find(`${id} .done`), t("account.saved"));
  });
}

/** Take the page from a player who has been signed out elsewhere, or replaced in another tab. */
function showSessionEnded() {
  if (me) return location.reload();
  setHeading(t("account.title"));
  closeDialog("deletion");
  showError(t("error.session_ended"));
}

/** List the tournaments that deleting my account would cancel, and then offer to delete it. */
async function askToDelete() {
  /** @type {TournamentListResponse} */
  const { tournaments } = await requestJson("tournaments/directed");
  const links = tournaments.map(({ id, title }) => html("a", { href: `/tournaments/${id}` }, html("bdi", {}, title)));
  setChildren(find("#directed ul"), ...links.map((link) => html("li", {}, link)));
  find("#directed").hidden = !links.length;
  find("#as-member").hidden = !me?.club?.member;
  openDialog("deletion");
}

find("#ask-to-delete").addEventListener("click", () => askToDelete().catch(showError));
onSubmit(find("#register"), (values) => requestJson("me/account", values).then(returnToReferrer));
onSubmit(find("#sign-in"), (values) => requestJson("session", values).then(returnToReferrer));
onSubmit(find("#delete"), (values) => requestJson("me/deletion", values).then(() => location.assign("/")));
onSave("#rename", (values) => requestJson("me/name", values, "PUT").then(setMe));
onSave("#password", (values) => requestJson("me/password", values, "PUT"));
find("#sign-out").addEventListener("click", () =>
  requestJson("session", undefined, "DELETE").then(() => location.reload(), showError),
);

meLoaded.then(() => {
  watchMe(show);
  if (!me) return;
  const { id } = me;
  watchMe(() => me?.id === id || leaving || showSessionEnded());
  for (const form of ["#register", "#rename"]) fieldOf(find(form), "name").value = me.name ?? "";
  showPagedList(find("#statement"), "me/coins", "transfers", transferRow);
});

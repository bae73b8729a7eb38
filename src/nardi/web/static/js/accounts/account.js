// The account page: signing up and in, my coins, and my data.
import { requestJson } from "../common/api.js";
import { find, findAll, html, updateChildren, showText } from "../common/dom.js";
import { formatAmount, formatDateTime, formatSigned } from "../common/format.js";
import { showPagedList } from "../matches/match-row.js";
import { t } from "../common/i18n.js";
import { meLoaded, setMe, me, watchMe } from "./me.js";
import { showError, factList, fieldOf, onSubmit, setHeading, toggleField } from "../common/arena-page.js";

/** Go back to the page that asked for an account, if it is one of this site's. */
function returnToReferrer() {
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
  const figures = factList("", [[t("coins.title"), formatAmount(me.coins)], [t("account.in_escrow"), formatAmount(me.in_escrow)], [t("account.winnings"), formatAmount(me.winnings)]]);
  updateChildren(find("#coins"), ...figures.children);
}

/** Make the row for one transfer of coins. @param {{at: string, amount: number, reason: string, match: string | null}} transfer */
function transferRow({ at, amount: moved, reason, match }) {
  const why = t(`transfer.${reason === "won" && moved < 0 ? "lost" : reason}`);
  const label = html("span", {}, match ? html("a", { href: `/replay/${match}` }, why) : why, html("small", {}, formatDateTime(at)));
  return html("li", {}, label, html("strong", { class: moved > 0 ? "gain" : "" }, formatSigned(moved)));
}

/** Save a form when it is submitted, and say that it was saved. @param {string} id of a form that stays on the page @param {(values: Record<string, string>) => Promise<unknown>} save */
function onSave(id, save) {
  onSubmit(find(id), async (values) => {
    showText(find(`${id} .done`), "");
    await save(values);
    for (const field of find(id).querySelectorAll("input")) if (field.type === "password") field.value = "";
    showText(find(`${id} .done`), t("account.saved"));
  });
}

onSubmit(find("#register"), (values) => requestJson("me/account", values).then(returnToReferrer));
onSubmit(find("#sign-in"), (values) => requestJson("session", values).then(returnToReferrer));
onSubmit(find("#delete"), (values) => requestJson("me/deletion", values).then(() => location.assign("/")));
onSave("#rename", (values) => requestJson("me/name", values, "PUT").then(setMe));
onSave("#password", (values) => requestJson("me/password", values, "PUT"));
find("#sign-out").addEventListener("click", () => requestJson("session", undefined, "DELETE").then(() => location.reload(), showError));

meLoaded.then(() => {
  watchMe(show);
  if (!me) return;
  for (const form of ["#register", "#rename"]) fieldOf(find(form), "name").value = me.name ?? "";
  showPagedList(find("#statement"), "me/coins", "transfers", transferRow);
});

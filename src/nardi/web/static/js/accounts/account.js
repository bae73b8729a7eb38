// Signing up and in, my coins, and my data.
import { call } from "../common/api.js";
import { find, findAll, html, refill, tell } from "../common/dom.js";
import { amount, dateAndTime, signed } from "../common/format.js";
import { listPages } from "../matches/match-row.js";
import { t } from "../common/i18n.js";
import { arrival, become, me, watchMe } from "./me.js";
import { complain, factList, fieldOf, onSubmit, setHeading, useField } from "../common/arena-page.js";

/** Back to the page that asked for an account, if it is one of this site's. */
function goOn() {
  const then = new URL(new URLSearchParams(location.search).get("then") ?? "/account", location.origin);
  location.assign(then.origin === location.origin ? then : "/account");
}

function show() {
  const kind = me ? (me.account ? "account" : "guest") : "stranger";
  for (const node of findAll("[data-for]")) node.hidden = !node.dataset.for?.includes(kind);
  if (!me) return;
  if (me.account && me.name) setHeading(me.name);
  find("#profile").setAttribute("href", `/players/${me.id}`);
  useField(find("#delete"), "password", me.account);
  const figures = factList("", [[t("coins.title"), amount(me.coins)], [t("account.in_escrow"), amount(me.in_escrow)], [t("account.winnings"), amount(me.winnings)]]);
  refill(find("#coins"), ...figures.children);
}

/** @param {{at: string, amount: number, reason: string, match: string | null}} transfer */
function transferRow({ at, amount: moved, reason, match }) {
  const why = t(`transfer.${reason === "won" && moved < 0 ? "lost" : reason}`);
  const label = html("span", {}, match ? html("a", { href: `/replay/${match}` }, why) : why, html("small", {}, dateAndTime(at)));
  return html("li", {}, label, html("strong", { class: moved > 0 ? "gain" : "" }, signed(moved)));
}

/** @param {string} id of a form that stays on the page @param {(values: Record<string, string>) => Promise<unknown>} save */
function onSave(id, save) {
  onSubmit(find(id), async (values) => {
    tell(find(`${id} .done`), "");
    await save(values);
    for (const field of find(id).querySelectorAll("input")) if (field.type === "password") field.value = "";
    tell(find(`${id} .done`), t("account.saved"));
  });
}

onSubmit(find("#register"), (values) => call("me/account", values).then(goOn));
onSubmit(find("#sign-in"), (values) => call("session", values).then(goOn));
onSubmit(find("#delete"), (values) => call("me/deletion", values).then(() => location.assign("/")));
onSave("#rename", (values) => call("me/name", values, "PUT").then(become));
onSave("#password", (values) => call("me/password", values, "PUT"));
find("#sign-out").addEventListener("click", () => call("session", undefined, "DELETE").then(() => location.reload(), complain));

arrival.then(() => {
  watchMe(show);
  if (!me) return;
  for (const form of ["#register", "#rename"]) fieldOf(find(form), "name").value = me.name ?? "";
  listPages(find("#statement"), "me/coins", "transfers", transferRow);
});

// The page that offers the drills, for the rules that are picked.
import { find, findAll } from "../common/dom.js";
import { loadStored, saveStored } from "../common/storage.js";

const picker = /** @type {HTMLSelectElement} */ (find("#table"));

function showLinks() {
  for (const link of /** @type {HTMLAnchorElement[]} */ (findAll("a[data-drill]"))) {
    const address = new URL(link.href);
    address.searchParams.set("table", picker.value);
    link.href = address.href;
  }
}

picker.value = loadStored("drills", { table: "international" }).table;
picker.value ||= "international";
picker.addEventListener("change", () => {
  saveStored("drills", { table: picker.value });
  showLinks();
});
showLinks();

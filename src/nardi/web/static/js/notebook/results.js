// What the lists of stars and of search results share: filters in the address, paging, and what to make of them.
import { saveReply } from "../analysis/share.js";
import { request, requestJson } from "../common/api.js";
import { showCoachError } from "../common/coach-page.js";
import { find, findAll, readField, writeField } from "../common/dom.js";

/** @import {Field} from "../common/dom.js" */

const TYPING_DELAY = 300;

/** Fills `#tiles` from the API, a page at a time. The answer to an earlier question is dropped. */
export class TileList {
  node = find("#tiles");
  #more = find("#more");
  #path;
  #show;
  #query = new URLSearchParams();
  #asked = 0;

  /**
   * Create the list.
   * @param {string} path
   * @param {(reply: any) => number} show adds a reply's tiles, and returns how many there are in all
   */
  constructor(path, show) {
    this.#path = path;
    this.#show = show;
    this.#more.addEventListener("click", () => this.#fetch(this.node.children.length));
  }

  /**
   * Start the list again.
   * @param {URLSearchParams} [query]
   */
  load(query = this.#query) {
    this.#query = query;
    return this.#fetch(0);
  }

  /**
   * Fetch and show one page.
   * @param {number} offset
   */
  async #fetch(offset) {
    this.#asked += 1;
    const asked = this.#asked;
    [this.node.ariaBusy, this.#more.hidden] = ["true", true];
    const reply = await requestJson(`${this.#path}?${this.#query}&offset=${offset}`).catch((failure) => failure);
    if (asked !== this.#asked) return;
    this.node.ariaBusy = "false";
    if (!offset) this.node.replaceChildren();
    const failed = reply instanceof Error;
    showCoachError(failed && reply);
    this.#more.hidden = failed ? !offset : this.#show(reply) <= this.node.children.length;
  }
}

/**
 * Fill in `#filters` from an address's query, and call a function with the filters now and after each change.
 * @param {URLSearchParams} start
 * @param {(query: URLSearchParams) => void} changed
 */
export function watchFilters(start, changed) {
  const form = find("#filters");
  const fields = /** @type {Field[]} */ (findAll("[name]", form));
  let [timer, last] = [0, "?"];
  for (const field of fields) {
    if (start.has(field.name)) writeField(field, start.get(field.name));
    if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
  }

  function apply() {
    clearTimeout(timer);
    const values = fields.filter((field) => field.validity.valid).map((field) => [field.name, readField(field)]);
    const query = new URLSearchParams(values.flatMap(([name, value]) => (value ? [[`${name}`, `${value}`]] : [])));
    if (String(query) === last) return;
    last = String(query);
    history.replaceState(null, "", last ? `?${last}` : location.pathname);
    changed(query);
  }
  form.addEventListener("change", apply);
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(apply, TYPING_DELAY);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    apply();
  });
  apply();
}

/**
 * Point the buttons that make puzzles, a deck and a CSV file at what the list shows.
 * @param {"stars" | "search"} set
 * @param {URLSearchParams} query
 * @param {number} total
 */
export function offerUses(set, query, total) {
  find("#uses").hidden = !total;
  find("#practise").setAttribute("href", `/coach/puzzles?set=${set}&${query}`);
  for (const button of findAll("[data-export]"))
    button.onclick = async () => {
      button.ariaBusy = "true";
      await saveReply(request(`notebook/${set}.${button.dataset.export}?${query}`), find("#problem"));
      button.ariaBusy = "false";
    };
}

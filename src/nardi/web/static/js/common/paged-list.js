// A list that is loaded a page at a time.
import { errorMessage, requestJson } from "./api.js";
import { find, showText } from "./dom.js";

/**
 * Fill a list, a page at a time, from an API path whose reply has the rows under `key`. The page must have `#more`,
 * `#none` and `#problem`.
 * @template Row
 * @param {HTMLElement} list
 * @param {string} path
 * @param {string} key
 * @param {(row: Row) => Node} show
 */
export function showPagedList(list, path, key, show) {
  const more = find("#more");
  async function load() {
    more.hidden = true;
    try {
      const page = await requestJson(`${path}?offset=${list.children.length}`);
      list.append(...page[key].map(show));
      more.hidden = !page.more;
      find("#none").hidden = list.children.length > 0;
    } catch (failure) {
      showText(find("#problem"), errorMessage(failure));
    }
  }
  more.addEventListener("click", load);
  load();
}

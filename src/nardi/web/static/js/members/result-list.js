// A list of results that is loaded a page at a time, and in which an organiser can correct the casual ones.
import { me } from "../accounts/me.js";
import { requestJson } from "../common/api.js";
import { showError } from "../common/arena-page.js";
import { find, setChildren } from "../common/dom.js";
import { correctResult, setUsualMatch } from "./result-form.js";
import { resultRow } from "./rows.js";

/** @import {BoardResultListResponse, BoardResultResponse} from "../api-types.js" */

/**
 * Return a function that fills `#results` from an API path. Called again, it reloads all that is shown, since a
 * correction changes the ratings in every later row.
 * @param {string} path
 */
export function resultLoader(path) {
  let [pages, latestLoad] = [1, 0];
  async function load() {
    const thisLoad = ++latestLoad;
    /** @type {BoardResultResponse[]} */
    const results = [];
    let more = true;
    for (let page = 0; more && page < pages; page++) {
      /** @type {BoardResultListResponse} */
      const reply = await requestJson(`${path}?offset=${results.length}`);
      results.push(...reply.results);
      more = reply.more;
    }
    if (thisLoad !== latestLoad) return;
    const rows = results.map((result) =>
      resultRow(result, me?.club?.organiser ? () => correctResult(result, reload) : undefined),
    );
    setChildren(find("#results"), ...rows);
    setUsualMatch(results[0]);
    find("#more").hidden = !more;
    find("#none").hidden = results.length > 0;
  }
  const reload = () => load().catch(showError);
  find("#more").addEventListener("click", () => {
    pages += 1;
    reload();
  });
  return reload;
}

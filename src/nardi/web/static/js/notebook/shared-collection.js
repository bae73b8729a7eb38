// The page of a collection that a link shares.
import { find, html, setChildren, showText } from "../common/dom.js";
import { t } from "../common/i18n.js";
import { TileList } from "./results.js";
import { addTile, annotations, factsOf, questionOf } from "./tiles.js";

/** @import {SharedStarsResponse} from "../api-types.js" */

const path = `shared/${find("#shared").dataset.token}/stars`;
const list = new TileList(path, (/** @type {SharedStarsResponse} */ { name, stars, total }) => {
  find("h1").textContent = name;
  showText(find("#count"), t("notebook.count", { count: total }));
  for (const star of stars) {
    const about = html("div", { class: "about" });
    addTile(list.node, star.spot, `?star=${star.id}`, {}, about);
    const facts = html("p", { class: "faint" }, factsOf(star.spot));
    setChildren(about, html("h2", {}, questionOf(star.spot)), facts, ...annotations(star));
  }
  return total;
});
list.load();

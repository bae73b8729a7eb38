// The seasons, on the page that lists the tournaments. A site that has none shows them only to its organisers.
import { requestJson } from "../common/api.js";
import { showError } from "../common/arena-page.js";
import { find, html, icon, openDialog, setChildren } from "../common/dom.js";
import { onSubmit } from "../common/forms.js";
import { scoringLine, seasonRequest } from "./scoring.js";

/** @import {SeasonListResponse} from "../api-types.js" */

/** @param {SeasonListResponse} list */
function show({ seasons, editable }) {
  const rows = seasons.map((season) => {
    const about = html("div", {}, html("h3", {}, html("bdi", {}, season.title)), html("p", {}, scoringLine(season)));
    const seal = html("span", { class: "seal" }, icon("star"));
    return html("li", {}, html("a", { class: "item", href: `/seasons/${season.id}` }, seal, about));
  });
  setChildren(find("#seasons"), ...rows);
  find("#season-list").hidden = !seasons.length;
  find("#new-season").hidden = !editable;
}

find("#new-season").addEventListener("click", () => openDialog("season"));
onSubmit(find("#season-form"), async (values) => {
  const { id } = await requestJson("seasons", seasonRequest(values));
  location.assign(`/seasons/${id}`);
});
requestJson("seasons").then(show, showError);

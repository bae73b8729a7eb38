// All the club's rated results. An organiser also sees the reports that nobody has answered.
import { me, meLoaded } from "../accounts/me.js";
import { requestJson } from "../common/api.js";
import { showError } from "../common/arena-page.js";
import { find, setChildren } from "../common/dom.js";
import { subscribe } from "../common/socket.js";
import { enterResult } from "./result-form.js";
import { resultLoader } from "./result-list.js";
import { reportRow } from "./rows.js";

/** @import {ResultReportResponse} from "../api-types.js" */

const loadResults = resultLoader("club/results");

function load() {
  loadResults();
  if (me?.club?.organiser)
    requestJson("club/reports").then((/** @type {ResultReportResponse[]} */ reports) => {
      setChildren(find("#reports"), ...reports.map((report) => reportRow(report, null, load)));
    }, showError);
}

find("#enter").addEventListener("click", enterResult);
meLoaded.then(() => {
  find("#enter").hidden = !me?.club?.organiser;
  subscribe("club/socket", load);
});

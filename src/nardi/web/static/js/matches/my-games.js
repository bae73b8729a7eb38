// My games.
import { find } from "../common/dom.js";
import { listPages, matchRow } from "./match-row.js";

listPages(find("#games"), "matches", "matches", matchRow);

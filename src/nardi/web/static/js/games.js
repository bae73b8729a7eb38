// My games.
import { find } from "./dom.js";
import { listPages, matchRow } from "./lists.js";

listPages(find("#games"), "matches", "matches", matchRow);

// The page that lists my games.
import { find } from "../common/dom.js";
import { showPagedList, matchRow } from "./match-row.js";

showPagedList(find("#games"), "matches", "matches", matchRow);

// The page that lists my games.
import { find } from "../common/dom.js";
import { showPagedList } from "../common/paged-list.js";
import { matchRow } from "./match-row.js";

showPagedList(find("#games"), "matches", "matches", matchRow);

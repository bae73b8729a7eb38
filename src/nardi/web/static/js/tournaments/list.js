// The page that lists every tournament, the latest first.
import { find } from "../common/dom.js";
import { showPagedList } from "../common/paged-list.js";
import "../seasons/season-list.js";
import { tournamentRow } from "./tournament-row.js";

showPagedList(find("#cups"), "tournaments", "tournaments", tournamentRow);

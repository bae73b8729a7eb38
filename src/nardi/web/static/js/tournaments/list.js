// Every tournament, the latest first.
import { find } from "../common/dom.js";
import { listPages } from "../matches/match-row.js";
import { tournamentRow } from "./tournament-row.js";

listPages(find("#cups"), "tournaments", "tournaments", tournamentRow);

// Every tournament, the latest first.
import { find } from "../dom.js";
import { listPages } from "../lists.js";
import { tournamentRow } from "./rows.js";

listPages(find("#cups"), "tournaments", "tournaments", tournamentRow);

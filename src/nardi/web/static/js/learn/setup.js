import { find } from "../common/dom.js";

find("#print").addEventListener("click", () => print());

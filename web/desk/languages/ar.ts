import type { Catalogue } from "../../shared/language.ts";

export default {} satisfies Catalogue;

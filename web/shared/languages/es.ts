import type { Catalogue } from "../language.ts";

export default {} satisfies Catalogue;

import { INTERFACE } from "./es/interface.ts";
import { WORDING } from "./es/wording.ts";

// Written by a model. No native speaker has checked it.
export default { ...WORDING, ...INTERFACE };

import { INTERFACE } from "./es/interface.ts";
import { WORDING } from "./es/wording.ts";

// Written by a model. No native speaker has checked it. What the shared catalogue has is not repeated.
export default { ...WORDING, ...INTERFACE };

import { CONSULTATIONS } from "./ar/consultations.ts";
import { INTERFACE } from "./ar/interface.ts";
import { STUDIES } from "./ar/studies.ts";
import { WORDING } from "./ar/wording.ts";

// Written by a model. No native speaker has checked it. What the shared catalogue has is not repeated.
export default { ...WORDING, ...INTERFACE, ...STUDIES, ...CONSULTATIONS };

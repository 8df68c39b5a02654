import { CONSULTATIONS } from "./es/consultations.ts";
import { INTERFACE } from "./es/interface.ts";
import { STUDIES } from "./es/studies.ts";
import { WORDING } from "./es/wording.ts";

// Written by a model. No native speaker has checked it. What the shared catalogue has is not repeated.
export default { ...WORDING, ...INTERFACE, ...STUDIES, ...CONSULTATIONS };

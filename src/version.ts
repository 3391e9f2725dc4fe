import { version } from "../package.json";

/** Raised by any deliberate change to what a run gives. */
export const ENGINE_VERSION: string = version;

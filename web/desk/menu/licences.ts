// The fonts' licences ask to be distributed with them.
import courier from "@fontsource/courier-prime/LICENSE?raw";
import fell from "@fontsource/im-fell-english/LICENSE?raw";
import elite from "@fontsource/special-elite/LICENSE?raw";

export const LICENCES =
  `Special Elite\n\n${elite}\n\nIM Fell English\n\n${fell}\n\nCourier Prime\n\n${courier}`.replace(/^ +/gm, "");

import { effect } from "@preact/signals";
import { render } from "preact";
import "./styles/index.css";
import { App } from "./app.tsx";
import "./small/index.css";
import { startClock } from "./state/clock.ts";
import { prepare } from "./state/session.ts";
import { settings } from "./state/settings.ts";
import { MENU } from "./text/menu.ts";
import { say } from "./text/say.ts";

effect(() => {
  document.documentElement.lang = settings.value.language;
  document.title = say(MENU.title);
});
startClock();
render(<App />, document.getElementById("app") as HTMLElement);

// The scenario loads while the menu is read. Should that fail, starting a game tries again and says why.
prepare()
  .then(() => (import.meta.env.PROD ? navigator.serviceWorker?.register("../service-worker.js") : undefined))
  .catch(() => {});

import { effect } from "@preact/signals";
import { render } from "preact";
import "./styles/index.css";
import { App } from "./app.tsx";
import "./narrow/index.css";
import { t } from "./locale.ts";
import { settings } from "./settings.ts";
import { startClock } from "./state/clock.ts";
import { loadRepublicOnce } from "./state/current.ts";
import { MENU } from "./text/menu.ts";

effect(() => {
  document.documentElement.lang = settings.value.language;
  document.title = t(MENU.title);
});
startClock();
render(<App />, document.getElementById("app") as HTMLElement);

// The scenario loads while the menu is read. Should that fail, starting a game tries again and says why.
loadRepublicOnce()
  .then(() => (import.meta.env.PROD ? navigator.serviceWorker?.register("../service-worker.js") : undefined))
  .catch(() => {});

import { render } from "preact";
import "./styles/index.css";
import { hasUnstoredDrafts } from "./draft/stored-drafts.ts";
import { App } from "./shell/app.tsx";
import { startFollowingDisk } from "./state/disk.ts";
import { startLoading } from "./state/loading.ts";
import { startNavigation } from "./state/navigation.ts";
import { resultsAtRest } from "./state/rest.ts";
import { keepFromOtherTabs } from "./state/view.ts";

const LONGEST_FIRST_VIEW_MILLISECONDS = 5000;

addEventListener("beforeunload", (event) => hasUnstoredDrafts() && event.preventDefault());
addEventListener("storage", keepFromOtherTabs);

startLoading();
void startFollowingDisk().then(startNavigation);
render(<App />, document.getElementById("app") as HTMLElement);

// Whatever the first view does not need waits until that has been drawn.
void resultsAtRest(LONGEST_FIRST_VIEW_MILLISECONDS).then(() => {
  // Plain http and some private windows allow no service worker. The page then works as long as the network does.
  if (import.meta.env.PROD) navigator.serviceWorker?.register("./service-worker.js").catch(() => {});
});

import { render } from "preact";
import "./styles/index.css";
import { hasUnstoredDrafts } from "./draft/shelf.ts";
import { installOnceDrawn } from "./offline/install.ts";
import { App } from "./shell/app.tsx";
import { startFollowingDisk } from "./state/disk.ts";
import { startLoading } from "./state/loading.ts";
import { startNavigation } from "./state/navigation.ts";

addEventListener("beforeunload", (event) => hasUnstoredDrafts() && event.preventDefault());

startLoading();
void startFollowingDisk().then(startNavigation);
render(<App />, document.getElementById("app") as HTMLElement);
if (import.meta.env.PROD) installOnceDrawn();

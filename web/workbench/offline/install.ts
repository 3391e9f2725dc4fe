/** With no results to wait for, as when a scenario has errors. */
const LONGEST_WAIT_MILLISECONDS = 5000;

/** The service worker fetches the whole site, so it waits until the first results no longer need the network. */
export function installOnceDrawn(): void {
  const timer = setTimeout(install, LONGEST_WAIT_MILLISECONDS);
  const observer = new MutationObserver(() => document.querySelector("[data-state=done]") && install());
  observer.observe(document.body, { subtree: true, attributeFilter: ["data-state"] });

  function install(): void {
    clearTimeout(timer);
    observer.disconnect();
    // Plain http and some private windows allow none. The page then works as long as the network does.
    navigator.serviceWorker?.register("./service-worker.js").catch(() => {});
  }
}

/** Resolves once the results on show are no longer being played, or after this long. */
export function resultsAtRest(milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const timer = setTimeout(finish, milliseconds);
    const observer = new MutationObserver(look);
    observer.observe(document.body, { subtree: true, attributeFilter: ["data-state"] });
    look();

    function look(): void {
      if (document.querySelector("[data-state]:not([data-state=running], [hidden] *)")) finish();
    }

    function finish(): void {
      clearTimeout(timer);
      observer.disconnect();
      // A task of its own, so that the results can be painted first.
      setTimeout(resolve);
    }
  });
}

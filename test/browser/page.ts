// The built workbench in Chromium, served from a sub-path.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll, beforeAll, expect } from "vitest";
import { ROOT } from "../support/cli.ts";
import { useBrowser } from "./chromium.ts";
import { serve } from "./serve.ts";

export const SITE = join(ROOT, "dist/web");

/**
 * Returns `open(hash, prepare)`, which gives a page with empty storage. `prepare(page)` runs before it loads.
 * The test fails if the page logs an error or asks anything of another origin.
 */
export function useWorkbench() {
  const open = useBrowser();
  let site = null;
  beforeAll(async () => {
    site = await serve(SITE);
  });
  afterAll(() => site?.close());
  return (hash = "", prepare = async (_page) => {}) =>
    open(site.url + hash, async (page) => {
      // The service worker would copy the whole site for every test, and hide requests from `page.route`.
      await page.context().addInitScript(() => delete Navigator.prototype.serviceWorker);
      await prepare(page);
    });
}

export const eventually = (read) => expect.poll(read);

/** Waits for the batch with this digest to be finished and on show. */
export async function expectShown(page, { digest }) {
  await eventually(() => page.locator("[data-state=done] #digest").allTextContents()).toEqual([digest.slice(0, 12)]);
}

/** Opens files, given as `{ name: text }`, as the Open button does. */
export function openFiles(page, files) {
  const chosen = Object.entries(files).map(([name, text]) => ({
    name,
    mimeType: "text/plain",
    buffer: Buffer.from(text),
  }));
  return page.locator("input[type=file]").first().setInputFiles(chosen);
}

/** The text of the file that pressing this control saves. */
export async function download(page, control) {
  const [file] = await Promise.all([page.waitForEvent("download"), control.click()]);
  return readFileSync(await file.path(), "utf8");
}

const AXE = readFileSync(join(ROOT, "node_modules/axe-core/axe.min.js"), "utf8");
/** The themes differ only in their colours, so the other rules are run once. */
const AXE_OPTIONS = { dark: { runOnly: ["color-contrast", "link-in-text-block"] }, light: {} };

/** Fails on any serious or critical finding of axe, in the light theme or the dark. */
export async function expectAccessible(page, within = "html") {
  if (!(await page.evaluate(() => "axe" in globalThis))) await page.evaluate(`${AXE};0`);
  for (const [colorScheme, options] of Object.entries(AXE_OPTIONS)) {
    await page.emulateMedia({ colorScheme });
    const violations = await page.evaluate(
      async ([root, asked]) => (await globalThis.axe.run(root, { ...asked, resultTypes: ["violations"] })).violations,
      [within, options],
    );
    const findings = violations
      .filter(({ impact }) => ["serious", "critical"].includes(impact))
      .flatMap(({ id, nodes }) => nodes.map((node) => `${colorScheme}: ${id}: ${node.html}: ${node.failureSummary}`));
    expect(findings).toEqual([]);
  }
}

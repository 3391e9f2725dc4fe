import { gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { sumOf } from "../../src/common/numbers.ts";

const DONE = "[data-state=done]";
export const REPUBLIC = "scenario=nation/republic&runs=50";
/** A person looks at a result before the next move. */
const PAUSE_MILLISECONDS = 400;

/** A visitor's first time, but for the service worker, which copies the site only once the first view is drawn. */
async function newPage(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, serviceWorkers: "block" });
  page.setDefaultTimeout(300_000);
  return page;
}

/** Every file that the page and its workers fetch until the network falls quiet. */
export async function firstViewBytes(browser: Browser, url: string): Promise<number> {
  const page = await newPage(browser);
  const fetched = new Set<string>();
  page.context().on("request", (request) => fetched.add(request.url()));
  await page.goto(url, { waitUntil: "networkidle" });
  await page.locator(DONE).waitFor();
  await page.waitForTimeout(PAUSE_MILLISECONDS);
  await page.close();

  const files = [...fetched].filter((address) => address.startsWith(url));
  if (!files.some((address) => address.includes("worker"))) throw new Error("the worker's request went unseen");
  const bodies = await Promise.all(files.map(async (address) => (await fetch(address)).arrayBuffer()));
  return sumOf(bodies, (body) => gzipSync(body).length);
}

/** Runs in the page: from the slider's event until the frame with the new digest and its charts has been painted. */
function timeMove(slider: HTMLInputElement, value: number): Promise<number> {
  const digest = (): string | undefined => document.querySelector("[data-state=done] #digest")?.textContent;
  const before = digest();
  return new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if ([undefined, before].includes(digest())) return;
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - started)));
    });
    observer.observe(document.body, { subtree: true, attributes: true, characterData: true });
    const started = performance.now();
    slider.valueAsNumber = value;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  });
}

/** Each includes editing the text, loading, playing and drawing. */
export async function sliderMoves(browser: Browser, url: string, name: string, values: number[]): Promise<number[]> {
  const page = await firstView(browser, url);
  const slider = page.getByRole("slider", { name });
  await slider.hover();
  const times: number[] = [];
  for (const value of values) {
    await page.waitForTimeout(PAUSE_MILLISECONDS);
    times.push(await slider.evaluate(timeMove, value));
  }
  await page.close();
  return times;
}

/** Runs in the page: the longest wait of a fast timer, until `stop` is called. */
function watchTimer(): { stop(): number } {
  let [last, longest] = [performance.now(), 0];
  const timer = setInterval(() => {
    longest = Math.max(longest, performance.now() - last);
    last = performance.now();
  }, 4);
  return {
    stop() {
      clearInterval(timer);
      return longest;
    },
  };
}

/** The longest that the page is blocked, from the start of `act` until the new digest and its charts are painted. */
async function longestBlock(page: Page, act: () => Promise<unknown>): Promise<number> {
  await page.waitForTimeout(PAUSE_MILLISECONDS);
  const [before, watch] = [await page.locator("#digest").textContent(), await page.evaluateHandle(watchTimer)];
  await act();
  const isNew = (old: unknown): boolean =>
    (document.querySelector("[data-state=done] #digest")?.textContent ?? old) !== old;
  await page.waitForFunction(isNew, before, { polling: PAUSE_MILLISECONDS });
  await page.waitForTimeout(2 * PAUSE_MILLISECONDS);
  return watch.evaluate(({ stop }) => stop());
}

async function firstView(browser: Browser, url: string): Promise<Page> {
  const page = await newPage(browser);
  await page.goto(url);
  await page.locator(DONE).waitFor();
  return page;
}

const goTo = (page: Page, hash: string): Promise<unknown> => page.evaluate((to) => (location.hash = to), hash);

export async function batchBlock(browser: Browser, url: string): Promise<number> {
  const page = await firstView(browser, url);
  const longest = await longestBlock(page, () => goTo(page, "scenario=journey/classic-balanced&runs=1000000"));
  await page.close();
  return longest;
}

/** Runs in the page: a move for each frame, to and fro, that ends away from where it began. */
async function drag(slider: HTMLInputElement): Promise<void> {
  for (let move = 0; move < 100; move++) {
    slider.stepUp(move % 20 < 7 ? 1 : -1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve, 16));
  }
}

/** The longest block in each thing that a visitor does to the republic. */
export async function republicBlocks(browser: Browser, url: string): Promise<[string, number][]> {
  const page = await firstView(browser, url);
  const dragBlock = async (name: string): Promise<number> => {
    await page.getByRole("searchbox", { name: "Search the parameters" }).fill(name);
    const slider = await page.getByRole("slider", { name }).elementHandle();
    return longestBlock(page, async () => slider?.evaluate(drag));
  };
  const typingBlock = async (): Promise<number> => {
    await page.getByRole("tab", { name: "Text" }).click();
    await page.locator(".cm-content").press("ControlOrMeta+End");
    return longestBlock(page, () => page.keyboard.type('\n[metrics]\ntwice = "2 * opinion"', { delay: 150 }));
  };
  const blocks: [string, number][] = [
    ["opened", await longestBlock(page, () => goTo(page, REPUBLIC))],
    ["a slider dragged", await dragBlock("term.drift")],
    ["one that has to compile", await dragBlock("run.max_ticks")],
    ["a formula typed", await typingBlock()],
  ];
  await page.close();
  return blocks;
}

import { gzipSync } from "node:zlib";
import type { Browser, Page } from "playwright-core";
import { sumOf } from "../../src/common/numbers.ts";

const DONE = "[data-state=done]";
const MOVES = 21;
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
export async function sliderMoves(browser: Browser, url: string): Promise<number[]> {
  const page = await newPage(browser);
  await page.goto(`${url}#scenario=journey/classic-balanced&runs=1000`);
  await page.locator(DONE).waitFor();
  const slider = page.getByRole("slider", { name: "travel.mpd_base" });
  await slider.hover();
  const times: number[] = [];
  for (let move = 0; move < MOVES; move++) {
    await page.waitForTimeout(PAUSE_MILLISECONDS);
    times.push(await slider.evaluate(timeMove, 13.55 + move / 10));
  }
  await page.close();
  return times;
}

/** Runs in the page: the longest wait of a fast timer, from now until a batch has started, ended and been painted. */
function watchBatch(): Promise<number> {
  return new Promise((resolve) => {
    let [last, longest, hasStarted, beatsAfter] = [performance.now(), 0, false, 0];
    const timer = setInterval(() => {
      longest = Math.max(longest, performance.now() - last);
      last = performance.now();
      const isDone = document.querySelector("[data-state=done]") !== null;
      hasStarted ||= !isDone;
      if (!hasStarted || !isDone || ++beatsAfter < 50) return;
      clearInterval(timer);
      resolve(longest);
    }, 4);
    location.hash = "scenario=journey/classic-balanced&runs=1000000";
  });
}

export async function longestBlock(browser: Browser, url: string): Promise<number> {
  const page = await newPage(browser);
  await page.goto(url);
  await page.locator(DONE).waitFor();
  await page.waitForTimeout(PAUSE_MILLISECONDS);
  const longest = await page.evaluate(watchBatch);
  await page.close();
  return longest;
}

/** Runs in the page: the longest wait between two moves of a drag, which asks for one every few milliseconds. */
async function drag(slider: HTMLInputElement): Promise<number> {
  let longest = 0;
  for (let move = 0; move < 100; move++) {
    const started = performance.now();
    slider.stepUp(move % 20 < 10 ? 1 : -1);
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    await new Promise((resolve) => setTimeout(resolve, 16));
    longest = Math.max(longest, performance.now() - started);
  }
  return longest;
}

export async function dragBlock(browser: Browser, url: string): Promise<number> {
  const page = await newPage(browser);
  await page.goto(`${url}#scenario=nation/republic&runs=50`);
  await page.locator(DONE).waitFor();
  const slider = page.getByRole("slider").first();
  await slider.hover();
  await page.waitForTimeout(PAUSE_MILLISECONDS);
  const longest = await slider.evaluate(drag);
  await page.close();
  return longest;
}

// The registry: the only file of the page outside a view's folder that names a model.
import type { View } from "./view.ts";

const VIEWS = new Map<string, () => Promise<{ view: View }>>([
  ["conflict", () => import("./conflict/view.tsx")],
  ["journey", () => import("./journey/view.tsx")],
  ["nation", () => import("./nation/view.tsx")],
]);

/** The world's view needs nothing but the shared rules, so it serves every model that has none of its own. */
export async function loadView(model: string): Promise<View> {
  const { view } = await (VIEWS.get(model)?.() ?? import("./world/view.tsx"));
  return view;
}

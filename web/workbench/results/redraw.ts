// A browser lays out SVG text slowly, and most of a chart's words are the same from one batch to the next.

const haveSameTag = (a: Element, b: Element): boolean =>
  a.childElementCount === b.childElementCount && a.cloneNode().isEqualNode(b.cloneNode());

function patch(shown: Element, wanted: Element): void {
  // Those who listen to the targets hold the new ones.
  const isTargets = wanted.classList.contains("targets");
  if (isTargets || !wanted.matches("svg, g") || !haveSameTag(shown, wanted)) {
    if (isTargets || !shown.isEqualNode(wanted)) shown.replaceWith(wanted);
    return;
  }
  const before = [...shown.children];
  for (const [index, child] of [...wanted.children].entries()) patch(before[index], child);
}

/** Shows this drawing in the frame, and leaves in place whatever is there already. */
export function redraw(frame: Element, svg: SVGSVGElement | undefined): void {
  if (svg && frame.firstElementChild) patch(frame.firstElementChild, svg);
  else frame.replaceChildren(...(svg ? [svg] : []));
}

// Functions that run in the page, and judge its text by where the browser has put it.

/** Text that is cut off, lies over other text, or is smaller than `leastSize` pixels on the screen. */
export function illegible(leastSize = 0) {
  const faults = [];
  const isCutBy = (box, edge, [from, to], slack) =>
    box[from] < edge[from] - slack || box[to] > edge[to] + slack;
  const AXES = [
    ["overflowX", ["left", "right"]],
    ["overflowY", ["top", "bottom"]],
  ];

  /** The part of a line that is in sight. To be scrolled or panned out of sight is no fault. */
  function inSight(element, line, name) {
    const box = { ...line };
    for (let parent = element; parent !== document.body; parent = parent.parentElement) {
      const style = getComputedStyle(parent);
      const edge = parent.getBoundingClientRect();
      for (const [overflow, [from, to]] of AXES.filter(([overflow]) => style[overflow] !== "visible")) {
        const moves = /auto|scroll/.test(style[overflow]) || parent.closest(".plot.tree");
        if (!moves && isCutBy(box, edge, [from, to], 1.5)) faults.push(`cut off: ${name}`);
        box[from] = Math.max(box[from], edge[from]);
        box[to] = Math.min(box[to], edge[to]);
        if (box[from] >= box[to]) return null;
      }
    }
    if (box.left < -1 || box.right > innerWidth + 1) faults.push(`off the screen: ${name}`);
    return box;
  }

  /** What sticks in place is opaque, and other text passes under it. So it does under a tree's headings. */
  function layerOf(element) {
    let layer = element;
    while (layer && !layer.matches(".world") && getComputedStyle(layer).position !== "sticky")
      layer = layer.parentElement;
    return layer;
  }

  const lines = [];
  const walker = document.createTreeWalker(document.querySelector(".page"), NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const node = walker.currentNode;
    const element = node.parentElement;
    if (!node.data.trim() || !element.checkVisibility({ visibilityProperty: true, opacityProperty: true }))
      continue;
    const name = `"${node.data.trim().slice(0, 40)}" in ${element.closest("[aria-label]:is(section), header")?.ariaLabel ?? "the page"}`;
    const range = document.createRange();
    range.selectNode(node);
    const zoom = element.closest(".page").currentCSSZoom;
    const drawn = element.getCTM?.() ?? { a: 1, b: 0 };
    const size = parseFloat(getComputedStyle(element).fontSize) * zoom * Math.hypot(drawn.a, drawn.b);
    for (const { left, right, top, bottom } of range.getClientRects()) {
      // A line's box is taller than its letters.
      const spare = 0.2 * Math.min(bottom - top, right - left);
      const box = inSight(element, { left, right, top: top + spare, bottom: bottom - spare }, name);
      if (box) lines.push({ ...box, node, name, layer: layerOf(element) });
      if (box && size < leastSize) faults.push(`${size.toFixed(1)} px: ${name}`);
    }
  }
  for (const [index, one] of lines.entries()) {
    const overlaps = (other) =>
      one.node !== other.node &&
      one.layer === other.layer &&
      AXES.every(([, [from, to]]) => Math.min(one[to], other[to]) - Math.max(one[from], other[from]) > 1.5);
    faults.push(
      ...lines
        .slice(0, index)
        .filter(overlaps)
        .map((other) => `overlap: ${one.name} and ${other.name}`),
    );
  }
  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  return [...new Set(faults)];
}

/** The names of the controls in sight, but for those in a chart's panel. */
export function controlsOutsideCharts() {
  const all = document.querySelectorAll(
    "button, a[href], input, select, textarea, summary, [role=separator]",
  );
  const counts = (control) => control.checkVisibility() && !control.closest("section:has(.plot)");
  return [...all].filter(counts).map((control) => control.ariaLabel ?? control.textContent);
}

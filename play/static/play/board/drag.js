// Dragging a pointer over the cells of a grid.

const SLOP = 0.5; // in cells: a press that slides less than this is still a tap
const CORNERS = 0.72; // a cell's corners do not count, so that a drag can go diagonally

/**
 * @param {HTMLElement} grid @param {number} size
 * @param {(cell: number) => void} enter called for each cell that a drag reaches
 */
export function onDrag(grid, size, enter) {
  /** @type {{id: number, x: number, y: number, cell: number, begun?: boolean} | null} */
  let drag = null;
  const placeOf = (/** @type {PointerEvent} */ { clientX, clientY }) => {
    const { x, y, width, height } = grid.getBoundingClientRect();
    return { x: ((clientX - x) / width) * size, y: ((clientY - y) / height) * size };
  };
  const cellAt = (/** @type {number} */ x, /** @type {number} */ y) =>
    Math.floor(y) * size + Math.floor(x);

  grid.addEventListener("pointerdown", (event) => {
    const { x, y } = placeOf(event);
    drag = event.button ? null : { id: event.pointerId, x, y, cell: cellAt(x, y) };
  });
  grid.addEventListener("pointermove", (event) => {
    if (drag?.id !== event.pointerId || !event.buttons) return;
    const to = placeOf(event);
    const length = Math.hypot(to.x - drag.x, to.y - drag.y);
    if (!drag.begun && length < SLOP) return;
    // A quick hand passes over cells between one event and the next.
    const steps = Math.ceil(length * 4);
    for (let step = 1; step <= steps; step++) {
      const x = drag.x + ((to.x - drag.x) * step) / steps;
      const y = drag.y + ((to.y - drag.y) * step) / steps;
      const outside = Math.min(x, y) < 0 || Math.max(x, y) >= size;
      const inCorner = Math.abs((x % 1) - 0.5) + Math.abs((y % 1) - 0.5) > CORNERS;
      if (outside || inCorner || cellAt(x, y) === drag.cell) continue;
      drag.cell = cellAt(x, y);
      enter(drag.cell);
    }
    Object.assign(drag, to, { begun: true });
  });
  // A button that was let go outside the grid ends its drag at the next press, wherever that is.
  grid.addEventListener("pointerenter", ({ buttons }) => {
    if (!buttons) drag = null;
  });
}

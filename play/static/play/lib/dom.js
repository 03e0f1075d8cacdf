// Building and updating elements. Text is only ever set as text.

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} [attributes] @param {(Node | string)[]} children
 */
export function el(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/**
 * Writes only what differs. `true` sets an empty attribute; `false` and `null` remove one.
 * @param {Element} element @param {Attributes} attributes
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    const text = value === true ? "" : String(value);
    if (value === false || value === null || value === undefined) element.removeAttribute(name);
    else if (element.getAttribute(name) !== text) element.setAttribute(name, text);
  }
}

/** Writes only if it differs, so that a live region does not repeat itself.
 * @param {Element} element @param {string} text */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Sets custom properties, which the Content-Security-Policy allows where it bars `style=`.
 * @param {HTMLElement} element @param {Record<string, number>} properties */
export function setProperties(element, properties) {
  for (const [name, value] of Object.entries(properties)) {
    element.style.setProperty(`--${name}`, String(value));
  }
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/** @param {string} label @param {() => void} action @param {string} [classes] */
export function button(label, action, classes) {
  const element = el("button", { type: "button", class: classes }, label);
  element.addEventListener("click", () => action());
  return element;
}

/** @param {string} tag @param {Attributes} attributes @param {(Node | string)[]} children */
export function svgEl(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  setAttributes(element, attributes);
  element.append(...children);
  return element;
}

/** @param {string} path an SVG path on a 24×24 grid */
export function icon(path) {
  const attributes = { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" };
  return svgEl("svg", attributes, svgEl("path", { d: path }));
}

/**
 * Like listening for clicks, but a touch counts when the finger lifts: browsers send no click
 * for taps that overlap, as those of two quick thumbs do.
 * @param {HTMLElement} element @param {() => void} action
 */
export function onTap(element, action) {
  let liftedAt = Number.NEGATIVE_INFINITY;
  element.addEventListener("pointerup", (event) => {
    const { pointerType, clientX, clientY } = event;
    if (pointerType !== "touch") return;
    liftedAt = event.timeStamp;
    if (element.contains(document.elementFromPoint(clientX, clientY))) action();
  });
  // The click that follows could land on whatever the tap has put under the finger.
  element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  element.addEventListener("click", (event) => {
    const echoesTouch = event.detail > 0 && event.timeStamp - liftedAt < 600;
    if (!echoesTouch) action();
  });
}

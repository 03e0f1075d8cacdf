// Sends each form that posts once for a double tap. play/web/repeats.py is the server's half.

// A download or the Stop button leaves the page where it is, so a form is not held for ever.
const HELD_FOR = 10_000;

/** @type {Map<HTMLFormElement, () => void>} Each form that is on its way, and how to release it. */
const held = new Map();
let shownAt = Date.now();

/**
 * @param {unknown} form
 * @returns {form is HTMLFormElement}
 */
function posts(form) {
  return form instanceof HTMLFormElement && form.getAttribute("method") === "post";
}

/**
 * @param {HTMLFormElement} form
 * @param {HTMLElement | null} button
 */
function hold(form, button) {
  const timer = setTimeout(release, HELD_FOR);
  function release() {
    clearTimeout(timer);
    held.delete(form);
    button?.removeAttribute("aria-disabled");
  }
  held.set(form, release);
  button?.setAttribute("aria-disabled", "true"); // a disabled button's value would not be sent
}

/**
 * Lets the server tell a press after the Back button from a repeat of the press before it.
 * @param {HTMLFormElement} form
 */
function stamp(form) {
  form.querySelector('[name="shown_at"]')?.remove();
  const fields = { type: "hidden", name: "shown_at", value: String(shownAt) };
  form.append(Object.assign(document.createElement("input"), fields));
}

addEventListener("submit", (event) => {
  const form = event.target;
  if (event.defaultPrevented || !posts(form)) return;
  if (held.has(form)) return event.preventDefault();
  stamp(form);
  hold(form, event.submitter);
});

// With a quick server, the second click of a pair lands on a button of the next page.
addEventListener("click", (event) => {
  const button = event.target instanceof Element && event.target.closest("button, input");
  const isControl = button instanceof HTMLButtonElement || button instanceof HTMLInputElement;
  if (event.detail > 1 && isControl && button.type === "submit" && posts(button.form)) {
    event.preventDefault();
  }
});

// A form that has been changed asks for something new.
addEventListener("input", ({ target }) => {
  const form = target instanceof Element && target.closest("form");
  if (form) held.get(form)?.();
});

addEventListener("pageshow", ({ persisted }) => {
  if (!persisted) return;
  shownAt = Date.now();
  for (const release of held.values()) release();
});

// Sends again what a busy server refused without doing it. serving/busy.py is the server's half.

const MOST_TRIES = 30;
const fetchOnce = globalThis.fetch;

/** @param {number} seconds */
function pause(seconds) {
  return new Promise((resolve) => setTimeout(resolve, seconds * 1000));
}

// This replaces the browser's own, so that no script can forget to wait.
globalThis.fetch = async (address, options) => {
  const request = new Request(address, options);
  for (let tries = 1; ; tries++) {
    const response = await fetchOnce(request.clone());
    const seconds = Number(response.headers.get("Skyscrapers-Busy"));
    if (!seconds || tries === MOST_TRIES) return response;
    await pause(seconds);
  }
};

addEventListener("DOMContentLoaded", () => {
  const form = document.querySelector("form[data-send-after]");
  if (!form) return;
  // A field may have the name of any of a form's properties, and would hide it.
  const seconds = Number(Element.prototype.getAttribute.call(form, "data-send-after"));
  const timer = setTimeout(() => HTMLFormElement.prototype.submit.call(form), seconds * 1000);
  for (const event of ["submit", "pagehide"]) addEventListener(event, () => clearTimeout(timer));
});

// The countdown to the next day, and sharing a result.

import { byId, setText } from "../lib/dom.js";
import { formatTime } from "../lib/format.js";
import { gettext } from "../lib/i18n.js";
import { sitePath } from "../lib/paths.js";

const countdown = document.getElementById("countdown");
if (countdown) countDown(countdown);
document.getElementById("share-button")?.addEventListener("click", share);

/** The server says how long is left, so the device's clock may be wrong, as long as it runs.
 * @param {HTMLElement} display */
function countDown(display) {
  const end = Date.now() + Number(display.dataset.left);
  let asking = false;
  setInterval(async () => {
    const left = end - Date.now();
    setText(display, formatTime(left));
    if (left > 0 || asking) return;
    // A laptop that wakes may have no network yet, and a reload would leave an error page.
    asking = true;
    const answer = await fetch(sitePath("/daily/"), { method: "HEAD" }).catch(() => null);
    // An address that names its day stays on that day, so a result can still be shared.
    if (answer?.ok) location.reload();
    else setTimeout(() => (asking = false), 5000);
  }, 500);
}

async function share() {
  const result = byId("share");
  const text = result.textContent ?? "";
  const note = byId("share-note");
  if (navigator.share && matchMedia("(pointer: coarse)").matches) {
    try {
      return await navigator.share({ text });
    } catch (error) {
      if (error instanceof DOMException && error.name === "AbortError") return;
    }
  }
  try {
    await navigator.clipboard.writeText(text);
    setText(note, gettext("Copied. Paste it anywhere."));
  } catch {
    // Over plain HTTP, as on a school's own network, there is no clipboard to write to.
    getSelection()?.selectAllChildren(result);
    setText(note, gettext("It is selected, for you to copy."));
  }
}

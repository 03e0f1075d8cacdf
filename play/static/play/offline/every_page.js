// On a device that has been set up to play offline, any page sends the moves that are waiting.

import { sitePath } from "../lib/paths.js";

if (document.cookie.includes("clear_device=")) {
  import("./clear.js").then(({ clearDevice }) => clearDevice());
} else if (navigator.serviceWorker?.controller) {
  import("./catch_up.js").then(
    ({ keepCaughtUp }) => keepCaughtUp(),
    () => {}, // the next page will try again
  );
}

/** @returns {Promise<ServiceWorkerRegistration | undefined>} nothing on plain HTTP, or if blocked */
export async function installWorker() {
  try {
    const { serviceWorker } = navigator;
    const script = sitePath("/service-worker.js");
    // Under a sub-path, the page may be in the hands of another site's worker.
    if (serviceWorker.controller?.scriptURL.endsWith(script)) return await serviceWorker.ready;
    return await serviceWorker.register(script);
  } catch {
    return undefined;
  }
}

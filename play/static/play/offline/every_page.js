// On a device that has been set up to play offline, any page sends the moves that are waiting.

import { sitePath } from "../lib/paths.js";

if (navigator.serviceWorker?.controller) {
  import("./catch_up.js").then(
    ({ keepCaughtUp }) => keepCaughtUp(),
    () => {}, // the next page will try again
  );
}

/** @returns {Promise<ServiceWorkerRegistration | undefined>} nothing on plain HTTP, or if blocked */
export async function installWorker() {
  try {
    const { serviceWorker } = navigator;
    if (serviceWorker.controller) return await serviceWorker.ready;
    return await serviceWorker.register(sitePath("/service-worker.js"));
  } catch {
    return undefined;
  }
}

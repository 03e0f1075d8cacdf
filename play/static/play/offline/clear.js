// Under a sub-path, signing out clears only this site's share of the origin's storage.
// skyscrapers_site/accounts/clearing.py asks for it.

import { ownName, sitePath } from "../lib/paths.js";
import { forget, keysUnder } from "../lib/storage.js";

export async function clearDevice() {
  for (const key of keysUnder("")) forget(key);
  await globalThis.caches?.delete(ownName("games"));
  // biome-ignore lint/suspicious/noDocumentCookie: the Cookie Store API needs https
  document.cookie = `clear_device=; Max-Age=0; Path=${sitePath("/")}`;
}

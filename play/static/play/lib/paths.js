/**
 * One of the site's paths, under the sub-path at which it may be served.
 * @param {string} path which begins with a slash
 */
export function sitePath(path) {
  return (globalThis.document?.documentElement?.dataset.root ?? "/") + path.slice(1);
}

/** Sites under one origin share its storage, so each puts its sub-path first. @param {string} name */
export function ownName(name) {
  return sitePath("/") === "/" ? name : sitePath("/") + name;
}

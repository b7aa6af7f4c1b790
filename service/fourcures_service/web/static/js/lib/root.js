/** The path that the service is served under: empty, or that of `serve --root-path`. */

const ROOT = new URL("../../..", import.meta.url).pathname.slice(0, -1);

/** @param {string} path one of the service's own, such as `/v1/games` */
export const rooted = (path) => ROOT + path;

/** The page's address, less the root. */
export const ownPath = () =>
  location.pathname.slice(location.pathname.startsWith(ROOT) ? ROOT.length : 0);

/** Whether the page's address works on this computer only. */
export const isLocal = () => ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

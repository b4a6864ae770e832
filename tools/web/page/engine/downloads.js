// The static site's deep book and further networks. Each is fetched once, and kept in the browser's cache.

const CACHE = "fourfall-book";
/** How long after its download began a search still waits for a network. The book is never waited for. */
const NETWORK_PATIENCE_MS = 5000;
/** Offline it is in the cache, or does not come. */
const CACHE_PATIENCE_MS = 500;

export class Downloads {
  /** @type {Map<string, { done: Promise<boolean>, waited: Promise<unknown> }>} */
  #started = new Map();
  /** @type {Map<string, ArrayBuffer>} */
  #arrived = new Map();
  #urls;

  /** @param {Record<string, string>} paths Of each file by its name. A path changes when its file does. */
  constructor(paths) {
    this.#urls = new Map(
      Object.entries(paths).map(([name, path]) => [name, new URL(path, location.href).href]),
    );
  }

  /** `done` says whether the file has arrived. @param {string} name */
  start(name) {
    let download = this.#started.get(name);
    if (!download) {
      const done = this.#fetch(name).catch(() => false);
      const timeout = new Promise((resolve) =>
        setTimeout(resolve, navigator.onLine ? NETWORK_PATIENCE_MS : CACHE_PATIENCE_MS),
      );
      this.#started.set(name, (download = { done, waited: Promise.race([done, timeout]) }));
    }
    return download;
  }

  /** What a search gets. @param {string} name */
  async load(name) {
    if (name.endsWith(".net")) await this.start(name).waited;
    return this.#arrived.get(name) ?? null;
  }

  /** The next visit will fetch it afresh. @param {string} name */
  async discard(name) {
    this.#arrived.delete(name);
    await (await openCache())?.delete(this.#urls.get(name) ?? "");
  }

  /** @param {string} name */
  async #fetch(name) {
    const [url, cache] = [this.#urls.get(name) ?? "", await openCache()];
    const kept = await cache?.match(url);
    const bytes = await (kept?.arrayBuffer() ?? download(url));
    if (!bytes) return false;
    if (cache && !kept) await this.#keep(cache, url, bytes).catch(() => {});
    this.#arrived.set(name, bytes);
    return true;
  }

  /** It also drops what an earlier version of this site kept. @param {Cache} cache @param {string} url @param {ArrayBuffer} bytes */
  async #keep(cache, url, bytes) {
    const [folder, current] = [new URL(".", url).href, [...this.#urls.values()]];
    for (const old of await cache.keys()) {
      if (new URL(".", old.url).href === folder && !current.includes(old.url)) await cache.delete(old);
    }
    await cache.put(url, new Response(bytes));
  }
}

const openCache = () => globalThis.caches?.open(CACHE).catch(() => undefined);

/** @param {string} url @returns {Promise<ArrayBuffer | null>} */
async function download(url) {
  try {
    const response = await fetch(url, { priority: url.endsWith(".book") ? "low" : "auto" });
    return response.ok ? await response.arrayBuffer() : null;
  } catch {
    await new Promise((resolve) => {
      addEventListener("online", resolve, { once: true });
      setTimeout(resolve, 60_000);
    });
    return download(url);
  }
}

// The deep opening book of the static site. Without it the engine gives the same answers, only later.

const CACHE = "fourfall-book";

/** From the browser's cache, or else fetched and put there. @param {URL} url It changes when the book does. */
export async function fetchBook(url) {
  const cache = await globalThis.caches?.open(CACHE).catch(() => undefined);
  const kept = await cache?.match(url);
  if (kept) return kept.arrayBuffer();
  const bytes = await download(url);
  if (cache && bytes) await keep(cache, url, bytes).catch(() => {});
  return bytes;
}

/** The next visit will fetch it afresh. */
export const forgetBook = () => globalThis.caches?.delete(CACHE).catch(() => {});

/** @param {URL} url @returns {Promise<ArrayBuffer | null>} */
async function download(url) {
  try {
    const response = await fetch(url, { priority: "low" });
    return response.ok ? await response.arrayBuffer() : null;
  } catch {
    await new Promise((resolve) => {
      addEventListener("online", resolve, { once: true });
      setTimeout(resolve, 60_000);
    });
    return download(url);
  }
}

/** @param {Cache} cache @param {URL} url @param {ArrayBuffer} bytes */
async function keep(cache, url, bytes) {
  const folder = new URL(".", url).href;
  for (const old of await cache.keys()) if (new URL(".", old.url).href === folder) await cache.delete(old);
  await cache.put(url, new Response(bytes));
}

// The plainest of static hosts, on loopback and under a sub-path, and Chromium to visit it.

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SITE = join(ROOT, "target/site");

const PATH = "/some/where/";
/** It does not even know the type of wasm. @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

/** @param {(name: string, content: Buffer) => Promise<Buffer | string> | Buffer | string} [alter] Sees each file that is asked for. */
export async function hostSite(alter = (_, content) => content) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = pathname.slice(PATH.length) || "index.html";
    try {
      if (!pathname.startsWith(PATH)) throw new Error("outside the site");
      const content = await alter(name, await readFile(join(SITE, name)));
      response
        .writeHead(200, { "content-type": TYPES[extname(name)] ?? "application/octet-stream" })
        .end(content);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  return { url: `http://127.0.0.1:${port}${PATH}`, stop: () => server.close().closeAllConnections() };
}

/** The browser is the one that `CHROMIUM` names, or else `chromium` on the path. */
export const LAUNCH = {
  executablePath:
    process.env.CHROMIUM ??
    (process.env.PATH ?? "")
      .split(delimiter)
      .map((folder) => join(folder, "chromium"))
      .find(existsSync),
  args: ["--disable-gpu", "--disable-quic"],
};

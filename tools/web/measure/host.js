// The two ways to serve the page, on loopback, and Chromium to visit it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../../..", import.meta.url));
export const SITE = join(ROOT, "target/site");

const PATH = "/some/where/";
/** It does not even know the type of wasm. @type {Record<string, string>} */
const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".png": "image/png",
};

/**
 * The plainest of static hosts, under a sub-path.
 * @param {(name: string, content: Buffer) => Promise<Buffer | string> | Buffer | string} [alter] Sees each file that is asked for.
 * @param {string} [folder]
 */
export async function hostSite(alter = (_, content) => content, folder = SITE) {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://127.0.0.1");
    const name = pathname.slice(PATH.length).replace(/^\/+/, "") || "index.html";
    try {
      if (!pathname.startsWith(PATH)) throw new Error("outside the site");
      const content = await alter(name, await readFile(join(folder, name)));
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

/** `fourfall-web`, as `cargo test` builds it. @param {number | string} [port] */
export async function startServer(port = 0) {
  const server = spawn(join(ROOT, "target/debug/fourfall-web"), ["--no-open", "--port", `${port}`], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, stop: () => (server.kill(), ended) };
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

// The fixtures: a server for each test, and the page as a person sees it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test as base, expect } from "@playwright/test";
import { ROOT, hostSite } from "../measure/host.js";

export { expect };

export async function startServer(port = 0) {
  const server = spawn(join(ROOT, "target/debug/fourfall-web"), ["--no-open", "--port", `${port}`], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const ended = once(server, "exit");
  const [url] = await once(createInterface(server.stdout), "line");
  return { url, stop: () => (server.kill(), ended) };
}

export class Board {
  constructor(page, url) {
    this.page = page;
    this.url = url;
    this.title = page.locator("h1");
    this.detail = page.locator(".headline p");
    this.notice = page.locator("#notice");
    this.trouble = page.locator("#trouble");
    this.log = page.getByRole("log");
    this.discs = page.locator("[data-cell]:has(.disc)");
    this.chips = page.locator(".drops .chip");
  }

  async open(query = "") {
    await this.page.goto(this.url + query);
    await this.page.locator(".board").waitFor();
  }

  button(name) {
    return this.page.getByRole("main").getByRole("button", { name, exact: true });
  }

  view(name) {
    return this.page.getByRole("navigation").getByRole("button", { name }).click();
  }

  choose(name) {
    return this.page.getByRole("radio", { name, exact: true }).last().check();
  }

  move(move) {
    return this.page.locator(`[data-move="${move}"]`);
  }

  async play(moves) {
    for (const move of moves.split(" ")) await this.move(move).click();
  }

  /** Takes the cells of each colour, as in "d1 e1". */
  async expectDiscs(red, black) {
    const cells = (colour) =>
      this.page
        .locator(`[data-cell]:has(.${colour})`)
        .evaluateAll((all) => all.map((cell) => cell.dataset.cell).join(" "));
    await expect.poll(async () => [await cells("red"), await cells("black")]).toEqual([red, black]);
  }

  async paste(text) {
    await this.page.getByRole("textbox").fill(text);
    await this.button("Open").click();
  }
}

export const test = base.extend({
  // eslint-disable-next-line no-empty-pattern
  server: async ({}, use, { project }) => {
    const server = await (project.name === "wasm" ? hostSite() : startServer());
    await use(server);
    await server.stop();
  },

  // Every test also checks that the page throws nothing, keeps to its policy and asks nothing of another host.
  board: async ({ page, context, server }, use) => {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    context.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
    await use(new Board(page, server.url));
    expect(faults).toEqual([]);
  },
});

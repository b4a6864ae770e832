// The fixtures: a server for each test, and the page as a person sees it.

import { test as base, expect } from "@playwright/test";
import { hostSite, startServer } from "../measure/host.js";

export { expect };

/** The page's `engine.js`, changed so that a review proves little by itself, however fast the machine. */
export const withHastyReviews = (source) => source.replace("review movetime ${ms}", "review nodes 2000");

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
    this.coach = page.locator(".coach");
    this.games = page.getByRole("list", { name: "Games", exact: true }).locator(".summary");
    this.lines = page.locator(".lines .name");
    this.level = page.getByRole("main").getByLabel("Level");
    this.score = page.locator(".score");
    this.chips = page.locator(".drops .chip");
  }

  async open(query = "") {
    await this.page.goto(this.url + query);
    await this.page.locator(".headline").waitFor();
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

  /** Takes the names of the radio buttons to choose, and the values of the lists by their labels. */
  async newGame(choices = [], lists = {}) {
    await this.button("New game").click();
    await this.fillIn(choices, lists, "Start");
  }

  async fillIn(choices, lists, action) {
    const dialog = this.page.getByRole("dialog");
    for (const name of choices) await dialog.getByRole("radio", { name, exact: true }).check();
    for (const [label, value] of Object.entries(lists))
      await dialog.getByLabel(label).selectOption(`${value}`);
    await dialog.getByRole("button", { name: action, exact: true }).click();
  }

  /** A paste outside any box. */
  pasteOnPage(text) {
    return this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", text);
      dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, text);
  }

  async newTab(query) {
    const board = new Board(await this.page.context().newPage(), this.url);
    await board.open(query);
    return board;
  }

  /** The file of all games. */
  async saveAll() {
    await this.view("Games");
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button("Save all").click(),
    ]);
    return download.path();
  }

  async loadFile(file) {
    await this.view("Games");
    const [chooser] = await Promise.all([
      this.page.waitForEvent("filechooser"),
      this.button("Load a file").click(),
    ]);
    await chooser.setFiles(file);
    await expect(this.notice).toContainText("Loaded");
    const report = await this.notice.textContent();
    await this.notice.getByRole("button", { name: "Dismiss" }).click();
    return report;
  }

  /** In the list of games. */
  async rename(title, name) {
    await this.page
      .getByRole("button", { name: `Name ${title}`, exact: true })
      .first()
      .click();
    await this.page.getByRole("textbox", { name: "Name" }).fill(name);
    await this.page.keyboard.press("Enter");
    await expect(this.games.filter({ hasText: name })).toHaveCount(1);
  }

  async reload() {
    await this.page.reload();
    await this.page.locator(".headline").waitFor();
  }

  /** Plays the move that a hint of practice names. */
  async followHint() {
    await this.button("Hint").click();
    await expect(this.page.locator(".mark")).toHaveCount(1);
    await this.page.keyboard.press(/^Play (\w)/.exec(await this.coach.textContent())[1]);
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
    context.on("weberror", (error) => faults.push(error.error().stack));
    page.on("console", (line) => line.text().includes("Content Security Policy") && faults.push(line.text()));
    context.on(
      "request",
      (request) => request.url().replace("blob:", "").startsWith(server.url) || faults.push(request.url()),
    );
    await use(new Board(page, server.url));
    expect(faults).toEqual([]);
  },
});

import axe from "axe-core";
import { expect, test } from "./board.js";

async function expectAccessible(page) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ resultTypes: ["violations"] }));
  expect(violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize().width);
}

// Between them, the two engines' runs cover both themes at both widths.
for (const [index, width] of [360, 1280].entries()) {
  test(`axe finds nothing in any view, and nothing overflows, at ${width} px`, async ({ board, page }, {
    project,
  }) => {
    const isDark = (project.name === "wasm") === (index === 0);
    await page.setViewportSize({ width, height: 740 });
    await page.emulateMedia({ colorScheme: isDark ? "dark" : "light" });
    await board.open("?pos=&variant=popout&size=12x9");
    await page.evaluate(() => (document.body.style.fontFamily = "DejaVu Sans, Verdana"));
    await expect(board.chips).toHaveText(Array(12).fill(/\?/));
    await expectAccessible(page);

    await board.open("?pos=445566&ply=4");
    await board.play("3");
    await board.button("Previous move").click();
    await expect(board.button("Step through")).toBeVisible();
    await expectAccessible(page);

    await board.view("Review");
    await page.locator(".point").first().click();
    await expect(board.detail).toContainText("the result");
    await expectAccessible(page);

    await board.view("Play");
    await board.button("Hint").click();
    await expect(page.locator(".mark")).toHaveCount(1);
    await expectAccessible(page);

    await board.view("Set up");
    await board.paste("9");
    await expect(page.locator(".fault")).toBeVisible();
    await expectAccessible(page);

    await board.view("Practice");
    await board.choose("Opening");
    await expect(page.locator(".learned")).toContainText("0 of 4");
    await expectAccessible(page);

    await board.view("Games");
    await expectAccessible(page);
    await board.button("New game").click();
    await expectAccessible(page);
  });
}

test("the keyboard alone is enough", async ({ board, page }) => {
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await board.open("?pos=&variant=popout");
  await press("Tab Tab Tab Tab Tab Tab Tab Tab Tab");
  await expect(board.move("4")).toBeFocused();
  await press("Enter ArrowRight Space a 7 Shift+D");
  await board.expectDiscs("a1", "e1 g1");
  await expect(board.move("5")).toBeFocused();
  await expect(board.log).toContainText("Red pops d1. Black to move.");
  await press("Tab Enter");
  await expect(board.discs).toHaveCount(3);
  await press("ArrowRight Enter");
  await board.expectDiscs("a1", "g1");
  await press("Tab ArrowLeft ArrowLeft");
  await board.expectDiscs("a1 d1", "e1 g1");
});

test("the guide names just the keys that work, and Escape gives them back to the game", async ({
  board,
  page,
}) => {
  const expectGuide = (pattern) => expect(page.locator(".keys")).toHaveText(pattern, { useInnerText: true });
  await board.open();
  await board.level.focus();
  await expectGuide(/^Esc keys back to the game$/);
  await page.getByRole("radio", { name: "Computer" }).focus();
  await expectGuide(/^a–g drop\sEsc/);
  await page.keyboard.press("Escape");
  await expectGuide(/^a–g drop\s←→ step$/);
  await board.choose("A friend");
  for (const key of ["d", "d", "e", "ArrowLeft"]) await page.keyboard.press(key);
  await board.expectDiscs("d1", "d2");
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true });

  test("a tap plays, and the theme is remembered", async ({ board, page }) => {
    await board.open();
    await expect(board.button("Hint")).toBeInViewport({ ratio: 1 });
    await board.move("7").tap();
    await expect(board.discs).toHaveCount(2);
    await page.getByRole("button", { name: "light and dark" }).tap();
    await page.reload();
    await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  });

  test("the board and a hint's reason are in sight, upright and on its side", async ({ board, page }) => {
    for (const [width, height] of [
      [360, 600],
      [740, 340],
    ]) {
      await page.setViewportSize({ width, height });
      await board.open("?pos=4455&variant=popout");
      await board.view("Play");
      await expect(page.locator(".board")).toBeInViewport({ ratio: 1 });
      await board.button("Hint").tap();
      await expect(page.locator(".mark")).toBeInViewport({ ratio: 1 });
      await expect(board.coach.locator(".asked")).toBeInViewport({ ratio: 1 });
    }
  });

  test("whatever changes the board brings it and the headline into sight", async ({ board, page }) => {
    await page.setViewportSize({ width: 360, height: 600 });
    async function expectInSightAfter(act) {
      await page.evaluate(() => scrollTo(0, document.body.scrollHeight));
      await expect(board.title).not.toBeInViewport();
      await act();
      for (const part of [".headline", ".board"])
        await expect(page.locator(part)).toBeInViewport({ ratio: 0.99 });
    }
    await board.open("?pos=444444322");
    await board.button("The best move").tap();
    await expect(board.button("Show the plan")).toBeVisible();
    await expectInSightAfter(() => board.button("Show the plan").click());
    await expectAccessible(page);
    await board.button("Back to the game").click();
    await expectInSightAfter(() => page.locator(".moves .move").first().click());
    await board.view("Play");
    for (let round = 0; round < 2; round++) await expectInSightAfter(() => board.newGame());
  });

  test("a scroll that starts on the level leaves it as it is", async ({ board, page, context }) => {
    await page.setViewportSize({ width: 360, height: 600 });
    await board.open();
    await board.level.scrollIntoViewIfNeeded();
    const [{ x, y, width }, from] = [await board.level.boundingBox(), await page.evaluate(() => scrollY)];
    const input = await context.newCDPSession(page);
    for (const [type, down] of [["touchStart", 10], ["touchMove", 50], ["touchMove", 90], ["touchEnd"]])
      await input.send("Input.dispatchTouchEvent", {
        type,
        touchPoints: down ? [{ x: x + width * 0.9, y: y + down }] : [],
      });
    await expect.poll(() => page.evaluate(() => scrollY)).toBeLessThan(from);
    await expect(board.level).toHaveValue("3");
  });
});

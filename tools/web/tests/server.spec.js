import { startServer } from "../measure/host.js";
import { Board, expect, test } from "./board.js";

test("when the server goes the page says so, and carries on when it is back", async ({ board, server }) => {
  await board.open("?pos=4455");
  await server.stop();
  await expect(board.trouble).toContainText("The engine cannot be reached");
  await board.play("7");
  await expect(board.notice).toContainText("that move was not made");
  await board.view("Games");
  await expect(board.games).toHaveCount(1);
  await board.view("Analyse");
  const again = await startServer(new URL(server.url).port);
  try {
    await expect(board.trouble).toBeEmpty();
    await board.play("3");
    await board.expectDiscs("c1 d1 e1", "d2 e2");
    await expect(board.chips).toHaveText(Array(7).fill("Loss in 1"));
  } finally {
    await again.stop();
  }
});

test("a tab too many is told why, and gets in when another closes", async ({ board, page, context }) => {
  await board.open();
  await page.evaluate(async () => {
    for (let tab = 1; tab < 12; tab++) {
      const socket = new WebSocket(`ws://${location.host}/engine`);
      socket.onopen = () => socket.send("status");
      await new Promise((resolve) => (socket.onmessage = resolve));
    }
  });
  const extra = new Board(await context.newPage(), board.url);
  await extra.page.goto(board.url);
  await expect(extra.trouble).toContainText("12 tabs have the board open");
  await page.close();
  await expect(extra.title).toHaveText("Your move");
  await expect(extra.trouble).toBeEmpty();
});

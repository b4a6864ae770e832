// Drives the page's main paths in Firefox and WebKit, with both engines: xvfb-run node tools/web/tests/other-browsers.js
// Playwright drives only its own builds of them, so this speaks WebDriver to `geckodriver` and `WebKitWebDriver`.

import { spawn } from "node:child_process";
import { Builder, By } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { hostSite, startServer } from "../measure/host.js";

/** Only a failing run waits this long. */
const PATIENCE_MS = 120_000;

const BROWSERS = {
  geckodriver: { browserName: "firefox", "moz:firefoxOptions": { args: ["-headless"] } },
  WebKitWebDriver: { browserName: "MiniBrowser" },
};

async function mainPaths(driver, url) {
  const see = (selector, pattern) =>
    driver.wait(
      async () =>
        pattern.test(
          await driver.executeScript(
            "return document.querySelector(arguments[0])?.textContent ?? ''",
            selector,
          ),
        ),
      PATIENCE_MS,
      `${selector} never showed ${pattern}`,
    );
  async function click(path) {
    const find = async () => (await driver.findElements(By.xpath(`${path}[not(@aria-disabled="true")]`)))[0];
    await (await driver.wait(find, PATIENCE_MS, `${path} never came`)).click();
  }
  const press = (name, within = "") => click(`${within}//button[normalize-space()="${name}"]`);
  const choose = (name, within = "") => click(`${within}//label[normalize-space()="${name}"]/input`);
  const play = (move) => click(`//button[@data-move="${move}"]`);

  await driver.get(url);
  await play("4");
  await see("#announcements", /Red drops at d1.*Black drops/);
  await press("New game");
  await choose("A friend", "//dialog");
  await press("Start");
  await see(".headline", /two players/);
  for (const move of "3456") await play(move);
  await see("#announcements", /Black drops at f1/);

  await driver.get(`${url}?pos=4455`);
  await see("[data-move='3']", /Win in 2/);
  await press("The best move");
  await see(".coach", /^Play [cf]1/);
  await play("1");
  await driver.wait(async () => (await driver.findElements(By.css(".lines"))).length > 0, PATIENCE_MS);
  await driver.navigate().refresh();
  await see(".lines", /The game.*3\. a1/);
  await press("Review", "//nav");
  await see(".headline", /2 moves changed the result/);

  await press("Set up", "//nav");
  await click('//button[@aria-label="g3, empty"]');
  await see(".fault", /Fill g1 and g2/);
  await press("Practice", "//nav");
  await see("h1", /wins in 2/);
  await choose("Mistakes");
  await see("h1", /can win/);
  await choose("Opening");
  await play("4");
  await see(".headline", /Move 2 of 5/);
  await press("Games", "//nav");
  await see(".games", /Unfinished set-up.*Pasted game.*Two players.*You against level 3/);
}

for (const [program, capabilities] of Object.entries(BROWSERS)) {
  const port = await findFreePort("127.0.0.1");
  const service = spawn(program, [`--port=${port}`], { stdio: "ignore" });
  const sites = { native: await startServer(), wasm: await hostSite() };
  try {
    await waitForServer(`http://127.0.0.1:${port}`, PATIENCE_MS);
    const driver = await new Builder()
      .usingServer(`http://127.0.0.1:${port}`)
      .withCapabilities(capabilities)
      .build();
    try {
      await driver.manage().window().setRect({ width: 1280, height: 1000 });
      const version = (await driver.getCapabilities()).getBrowserVersion();
      for (const [engine, { url }] of Object.entries(sites)) {
        await mainPaths(driver, url);
        console.log(`${capabilities.browserName} ${version}, ${engine} engine: passed`);
      }
    } finally {
      await driver.quit();
    }
  } finally {
    service.kill();
    for (const site of Object.values(sites)) await site.stop();
  }
}

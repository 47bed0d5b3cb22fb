// Runs `gamebook serve` on a scratch folder, and opens it as an author would.

import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";

import { binary, openTab, scratch } from "./support.js";

/** Serves the first of these files until the test ends. */
export async function preview(t, files, port = "0") {
  const folder = scratch(t, files);
  const [main] = Object.keys(files);
  let server;
  const start = async () => {
    server = spawn(binary, ["serve", main, "--port", port], { cwd: folder });
    const address = `${await once(server.stdout, "data")}`.match(/http:\S+/)[0];
    ({ port } = new URL(address));
    return address;
  };
  t.after(() => server.kill());
  const address = await start();
  // As many editors do: write beside the file, then move over it.
  const save = (text, name = main) => {
    fs.writeFileSync(path.join(folder, `${name}.new`), text);
    fs.renameSync(path.join(folder, `${name}.new`), path.join(folder, name));
  };
  return { address, port, save, start, stop: () => server.kill() && once(server, "exit") };
}

/** Opens a book's preview. With `choices`, begins a game and takes them. */
export async function authoring(t, browser, files, choices, options) {
  const served = await preview(t, typeof files === "string" ? { "a.book": files } : files);
  const tab = await openTab(t, browser, options);
  tab.setDefaultTimeout(120_000);
  await tab.goto(served.address);
  const [game, map] = [tab.frameLocator("#game"), tab.frameLocator("#map")];
  /** Waits until the preview has taken the game in hand. */
  const ready = () => tab.locator("#findings > *").first().waitFor();
  // By keyboard, since the player ignores a click that follows hard on another.
  const choose = (name) => game.getByRole("button", { name }).first().press("Enter");
  await ready();
  for (const name of choices ? ["Begin", ...choices] : []) await choose(name);
  const ringIsOn = (id) => map.locator(".reader .id").getByText(id, { exact: true }).waitFor();
  return { ...served, tab, game, map, ready, choose, ringIsOn, sees: (text) => game.getByText(text).filter({ visible: true }).first().waitFor() };
}

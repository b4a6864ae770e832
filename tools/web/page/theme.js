// Light or dark: as the system has it, unless the button has chosen the other.

const KEY = "fourfall.theme.v1";
const system = matchMedia("(prefers-color-scheme: dark)");
const { dataset } = document.documentElement;

try {
  dataset.theme = localStorage.getItem(KEY) ?? "";
} catch {
  // Without storage the system decides.
}

export function switchTheme() {
  const usual = system.matches ? "dark" : "light";
  const next = (dataset.theme || usual) === "dark" ? "light" : "dark";
  dataset.theme = next === usual ? "" : next;
  try {
    localStorage.setItem(KEY, dataset.theme);
  } catch {
    // The choice then lasts until the page is closed.
  }
}

// Sets the theme before the first paint.
// Any <select data-theme-choice> or <button data-theme-toggle> on the page changes it.
(() => {
  const KEY = "skyscrapers.theme";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = () => (system.matches ? "dark" : "light");
  let choice = "system";

  function recall() {
    try {
      const stored = localStorage.getItem(KEY);
      choice = stored === "light" || stored === "dark" ? stored : "system";
    } catch {
      // Storage is blocked, so a choice lasts for this page.
    }
    show();
  }

  /** @param {string} theme */
  function choose(theme) {
    choice = theme;
    try {
      localStorage.setItem(KEY, theme);
    } catch {
      // As above.
    }
    show();
  }

  function show() {
    root.dataset.theme = choice === "system" ? systemTheme() : choice;
    for (const button of document.querySelectorAll("[data-theme-toggle]")) {
      button.setAttribute("aria-pressed", String(root.dataset.theme === "dark"));
    }
    for (const select of document.querySelectorAll("[data-theme-choice]")) {
      if (select instanceof HTMLSelectElement) select.value = choice;
    }
  }

  document.addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("[data-theme-toggle]"))) return;
    const other = root.dataset.theme === "dark" ? "light" : "dark";
    choose(other === systemTheme() ? "system" : other);
  });
  document.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.matches("[data-theme-choice]")) {
      choose(target.value);
    }
  });
  document.addEventListener("DOMContentLoaded", show);
  system.addEventListener("change", show);
  addEventListener("storage", recall);
  recall();
})();

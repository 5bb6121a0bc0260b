// Completes names from history in any <input data-complete="kind">. Loaded before autosave, so that its keys come first.
(() => {
  const list = Object.assign(document.createElement("ul"), { id: "completions", role: "listbox", ariaLabel: "Suggestions", hidden: true });
  let input = null;
  let asking = null;
  let choosing = false;

  function close() {
    asking?.abort();
    list.hidden = true;
    input?.setAttribute("aria-expanded", "false");
    input?.removeAttribute("aria-activedescendant");
  }

  async function suggest(field) {
    close();
    input = field;
    asking = new AbortController();
    const customer = document.querySelector("[data-complete=customer]")?.value ?? "";
    const query = new URLSearchParams({ kind: field.dataset.complete, typed: field.value.slice(0, 200), customer: customer.slice(0, 500) });
    try {
      const response = await fetch(`/completions?${query}`, { signal: asking.signal, headers: { "HX-Request": "true" } });
      list.innerHTML = response.ok ? await response.text() : "";
    } catch {
      return; // overtaken by the next key, or offline: typing works without suggestions
    }
    if (!list.children.length || document.activeElement !== field) return;
    const box = field.getBoundingClientRect();
    document.querySelector("main").append(list);
    list.hidden = false;
    list.style.minWidth = `${box.width}px`;
    list.style.left = `${scrollX + Math.max(0, Math.min(box.left, document.documentElement.clientWidth - list.offsetWidth))}px`;
    const below = box.bottom + list.offsetHeight < innerHeight;
    list.style.top = `${scrollY + (below ? box.bottom + 4 : box.top - list.offsetHeight - 4)}px`;
    field.setAttribute("aria-expanded", "true");
  }

  function choose(option) {
    input.value = option.dataset.value;
    const type = input.form?.querySelector("[data-complete=type]");
    if (type && option.dataset.type && !type.value) type.value = option.dataset.type;
    close();
    choosing = true;
    input.dispatchEvent(new Event("input", { bubbles: true }));
    choosing = false;
  }

  function highlight(step) {
    const options = [...list.children];
    const present = options.findIndex((option) => option.ariaSelected === "true");
    const next = present < 0 && step < 0 ? options.length - 1 : (present + step + options.length) % options.length;
    options.forEach((option, i) => (option.ariaSelected = String(i === next)));
    input.setAttribute("aria-activedescendant", options[next].id);
  }

  document.addEventListener("input", ({ target }) => target.dataset.complete && !choosing && suggest(target));
  document.addEventListener("focusout", close);
  document.addEventListener("submit", close);

  document.addEventListener("keydown", (event) => {
    // In a column of a sheet, the arrow keys move between rows instead.
    const { complete, column } = event.target.dataset;
    if (event.key === "ArrowDown" && complete && !column && list.hidden) return suggest(event.target);
    if (event.target !== input || event.altKey) return;
    if (list.hidden) return event.key === "Enter" && close();
    const selected = list.querySelector("[aria-selected=true]");
    if (event.key === "ArrowDown" || event.key === "ArrowUp") highlight(event.key === "ArrowDown" ? 1 : -1);
    else if (event.key === "Escape") close();
    else if (event.key === "Enter" && selected) choose(selected);
    else {
      if (event.key === "Tab" && selected) choose(selected);
      if (event.key === "Enter") close();
      return;
    }
    event.preventDefault();
  });

  list.addEventListener("mousedown", (event) => {
    event.preventDefault(); // the field keeps the focus
    const option = event.target.closest("li");
    if (option) choose(option);
  });
})();

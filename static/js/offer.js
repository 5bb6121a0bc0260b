// Makes the jobs of an offer behave like a spreadsheet.
(() => {
  const { enqueue, saveField, saveForm } = Precedent.autosave;
  const rowOf = (element) => element.closest?.(".job");
  const cell = (row, column) => row?.querySelector(`[data-column=${column}]`);

  function focusCell(field) {
    field?.focus();
    field?.select?.();
  }

  function step(field, direction) {
    const cells = [...document.querySelectorAll(`[data-column=${field.dataset.column}]`)];
    focusCell(cells[cells.indexOf(field) + direction]);
  }

  function move(row, places) {
    const focused = document.activeElement;
    enqueue({ url: `${row.dataset.url}/move`, body: () => new URLSearchParams({ places }), shown: () => focused.focus() });
  }

  // Modifying starts from the proposal: it is put into the planned hours, selected, to be typed over or confirmed.
  function modify(row) {
    const planned = cell(row, "planned");
    if (!planned) return;
    planned.value ||= planned.dataset.proposed;
    planned.dispatchEvent(new Event("input", { bubbles: true }));
    focusCell(planned);
  }

  document.addEventListener("keydown", (event) => {
    const field = event.target;
    const command = event.ctrlKey || event.metaKey;
    const typing = field.unsaved || (field.matches("input, textarea") && !field.dataset.field && field.value);
    if (command && event.key === "z" && !typing && document.getElementById("undo")) {
      event.preventDefault();
      return document.getElementById("undo").click();
    }
    const row = rowOf(field);
    if (!row || field.matches("textarea, select")) return;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // Autosave has taken Enter if the field was being edited; the list of completions if it was open.
    const entered = event.key === "Enter" && !field.form && (!event.defaultPrevented || field.refused === field.value);
    if (direction && event.altKey && row.dataset.url) {
      if (field.unsaved) saveField(field);
      move(row, direction);
    } else if (command && event.key === "Enter") row.querySelector("[data-accept]")?.click();
    else if (command && event.shiftKey && event.key === "Backspace") row.querySelector("[data-remove]")?.click();
    else if (field.dataset.column && direction && !event.defaultPrevented) step(field, direction);
    else if (field.dataset.column && entered) step(field, event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  });

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    const row = button && rowOf(button);
    if (button?.matches("[data-modify]")) modify(row);
    // These buttons are about to disappear, so the focus moves to where work goes on.
    if (button?.matches("[data-remove]")) focusCell(cell(row.nextElementSibling, "title") ?? document.getElementById("add-title"));
    else if (row && button.matches("[data-post]") && document.activeElement === button) cell(row, "planned")?.focus({ preventScroll: true });
    if (button?.matches("[data-add-to-modify]")) {
      const url = button.dataset.addToModify;
      enqueue({ url, body: () => new URLSearchParams(), shown: () => modify(document.querySelector("#jobs > .job:last-child")) });
    }
  });

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    if (event.target.id !== "add-title" || !/[\t\n]/.test(text.trim())) return;
    event.preventDefault();
    saveForm(event.target.form, { pasted: text });
  });

  // Not the autofocus attribute, which htmx would obey again after every save.
  if (!document.querySelector("#jobs > .job")) document.getElementById("add-title")?.focus();

  htmx.onLoad(() => {
    const jobs = document.querySelector("#jobs[data-sortable]");
    if (!jobs || Sortable.get(jobs)) return;
    Sortable.create(jobs, {
      handle: ".job-grip",
      animation: 120,
      forceFallback: true,
      onEnd: ({ item, oldIndex, newIndex }) => newIndex !== oldIndex && move(item, newIndex - oldIndex),
    });
  });
})();

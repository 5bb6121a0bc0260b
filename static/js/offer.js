// Makes the jobs of an offer behave like a spreadsheet.
(() => {
  const { saveField, saveColumn, savePaste } = Precedent.autosave;
  const { enqueue } = Precedent.queue;
  const rowOf = (element) => element.closest?.(".job, .priced");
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
    const shown = () => row.contains(document.activeElement) && document.activeElement.scrollIntoView({ block: "nearest" });
    enqueue({ url: `${row.dataset.url}/move`, what: `Move “${row.ariaLabel}”`, body: () => new URLSearchParams({ places }), shown });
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
    const undoing = { z: event.shiftKey ? "redo" : "undo", y: "redo" }[event.key?.toLowerCase()];
    if (command && undoing && !typing && document.getElementById(undoing)) {
      event.preventDefault();
      return document.getElementById(undoing).click();
    }
    const row = rowOf(field);
    if (!row || field.matches("textarea, select")) return;
    const direction = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    // Autosave has taken Enter if the field was being edited; the list of completions if it was open.
    const entered = event.key === "Enter" && !field.form && (!event.defaultPrevented || field.refused === field.value);
    if (direction && event.altKey && row.dataset.url) {
      if (field.unsaved) saveField(field);
      move(row, direction);
    } else if (command && event.key === "Enter" && !(field.unsaved && field.dataset.column === "planned")) row.querySelector("[data-accept]")?.click();
    else if (command && event.shiftKey && event.key === "Backspace") row.querySelector("[data-remove]")?.click();
    else if (field.dataset.column && direction && !event.defaultPrevented) step(field, direction);
    else if (field.dataset.column && entered) step(field, event.shiftKey ? -1 : 1);
    else return;
    event.preventDefault();
  });

  document.addEventListener("click", ({ target, pointerType }) => {
    const button = target.closest("button");
    const row = button && rowOf(button);
    if (button?.matches("[data-modify]")) modify(row);
    // These buttons are about to disappear, so the focus moves to where work goes on.
    // Not after a tap, though, where that would bring up the keyboard.
    if (row && pointerType === "touch") return;
    if (button?.matches("[data-remove]")) focusCell(cell(row.nextElementSibling, "title") ?? document.getElementById("add-title"));
    else if (row && button.matches("[data-post]") && document.activeElement === button) cell(row, "planned")?.focus({ preventScroll: true });
    if (button?.matches("[data-add-to-modify]")) {
      const url = button.dataset.addToModify;
      enqueue({ url, what: "Add a forgotten job", body: () => new URLSearchParams(), shown: () => document.activeElement.matches("input, textarea") || modify(document.querySelector("#jobs > .job:last-child")) });
    }
  });

  // A pasted column of figures goes into this field and the like ones below it.
  function fillDown(first, values) {
    const all = [...document.querySelectorAll(`:is(.job, .priced) [data-field=${first.dataset.field}]`)];
    const fields = all.slice(all.indexOf(first));
    if (values.some((value) => value.includes("\t"))) return Precedent.toast("Paste one column here. Whole rows go into “Add a job”.");
    if (values.length > fields.length) return Precedent.toast(`Nothing was pasted: ${values.length} values do not fit into the ${fields.length} fields from here on.`);
    saveColumn(fields.slice(0, values.length), values);
  }

  document.addEventListener("paste", (event) => {
    const text = event.clipboardData.getData("text/plain");
    const field = event.target;
    if (!/[\t\n]/.test(text.trim())) return;
    if (field.id === "add-title") savePaste(field.form, text);
    else if (field.matches(".number[data-column][data-field]")) fillDown(field, text.trimEnd().split(/\r?\n/));
    else return;
    event.preventDefault();
  });

  // Not the autofocus attribute, which htmx would obey again after every save.
  if (!document.querySelector("#jobs > .job")) document.getElementById("add-title")?.focus();

  function makeSortable() {
    const jobs = document.querySelector("#jobs[data-sortable]");
    if (!jobs || Sortable.get(jobs)) return;
    Sortable.create(jobs, {
      handle: ".job-grip",
      animation: 120,
      forceFallback: true,
      onEnd: ({ item, oldIndex, newIndex }) => newIndex !== oldIndex && move(item, newIndex - oldIndex),
    });
  }

  makeSortable();
  document.body.addEventListener("redrawn", makeSortable);
})();

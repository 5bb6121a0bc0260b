// Saves what is typed and pressed within a [data-autosave] region.
//
//   <input data-field="own" data-job="3" data-saved="8">   posts field, job, value and was to the region's address
//   <button data-post="/url" name="n" value="v">           posts its name and value, its data-was and its data-seen
//   <button data-get="/url">, <form data-post="/url">      the same for a GET, and for a form's fields
//   <button data-get="/url" data-guards="id">              is refused while anything typed in that element is unsaved
//
// "was" is what the field held when typing began, and "seen" what the page showed when a button was pressed.
// The server refuses the change if that is no longer so.
Precedent.autosave = (() => {
  const { notes, holdsUnsaved } = Precedent;
  const { region, enqueue, pending, withdraw, refresh, showState } = Precedent.queue;

  const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "") : field.value);
  const typedIn = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea")];
  const quoted = (text) => `“${text.length > 60 ? `${text.slice(0, 60)}…` : text}”`;

  function nameOf(control) {
    const name = (control.ariaLabel ?? control.labels?.[0]?.firstElementChild?.textContent) || (control.labels?.[0] ?? control).textContent;
    const row = control.closest("[role=group][aria-label]");
    return row ? `${name.trim()}, for ${quoted(row.ariaLabel)}` : name.trim();
  }

  function addNote(element, message) {
    const note = notes.create(element, "small", "error save-error", message);
    (element.closest("[data-errors]") ?? element.parentElement).append(note);
    return note;
  }

  function showError(element, message) {
    element.saveError?.remove();
    element.saveError = null;
    element.removeAttribute("aria-invalid");
    if (!message) return;
    element.saveError = addNote(element, message);
    if (!element.matches("form")) element.setAttribute("aria-invalid", "true");
  }

  function accept(field, value) {
    showError(field, "");
    field.unsaved = valueOf(field) !== value;
  }

  // What is typed while a save is under way replaces the value that this save has stored.
  const rebase = (field) => (field.was = field.unsaved ? field.dataset.saved : undefined);

  function saveField(field, { entered = false } = {}) {
    const value = valueOf(field);
    const last = pending().findLast(({ fields }) => fields?.includes(field));
    if (last?.values[last.fields.indexOf(field)] === value) return;
    let was;
    field.unsaved = true;
    field.overtaken = false;
    Precedent.toast("");
    enqueue({
      field,
      fields: [field],
      values: [value],
      source: field,
      what: field.matches("select, [type=range], [type=checkbox]") ? nameOf(field) : `${nameOf(field)}: ${quoted(value)}`,
      url: field.dataset.url ?? region().dataset.autosave,
      body() {
        was = field.was ?? field.dataset.saved;
        return new URLSearchParams({ field: field.dataset.field, job: field.dataset.job ?? "", value, was });
      },
      accepted: () => accept(field, value),
      shown: () => rebase(field),
      dropped: () => revert(field),
      failed(message, status) {
        // From here on, only Enter or the button saves over what someone else has put there.
        field.overtaken = status === 409;
        if (field.overtaken) withdraw((request) => request.field === field);
        showError(field, (status === 422 ? "" : "Not saved. ") + message);
        if (status !== 413 && status !== 422) notes.offer(field.saveError, field.overtaken ? "Save mine" : "Try again", () => saveField(field));
        notes.offer(field.saveError, "Drop mine", () => revert(field));
        // Enter has moved on by now. It comes back, unless typing has begun there.
        if (entered && !document.activeElement.unsaved) field.focus();
      },
      compared() {
        if (!field.overtaken) return;
        // The value is as it was, so something else stands in the way.
        if (field.dataset.saved === was) return void (field.saveError.querySelector("button").textContent = "Try again");
        field.was = field.dataset.saved;
        if (field.matches("textarea")) field.saveError.append(notes.difference(was, field.dataset.saved));
      },
    });
  }

  // saveColumn puts values into like fields of several jobs, and saves all of them or none.
  function saveColumn(fields, values) {
    const takeBack = () => {
      for (const field of fields) Object.assign(field, { unsaved: false, was: undefined, value: field.dataset.saved });
    };
    fields.forEach((field, i) => Object.assign(field, { unsaved: true, value: values[i] }));
    Precedent.toast("");
    enqueue({
      fields,
      values,
      what: `Paste ${values.length} values`,
      url: `${region().dataset.autosave}/column`,
      body: () => new URLSearchParams([
        ["field", fields[0].dataset.field],
        ...fields.flatMap((field, i) => [["job", field.dataset.job], ["value", values[i]], ["was", field.was ?? field.dataset.saved]]),
      ]),
      accepted: () => fields.forEach((field, i) => accept(field, values[i])),
      shown: () => fields.forEach(rebase),
      dropped: takeBack,
      failed(message) {
        takeBack();
        Precedent.toast(message);
      },
    });
  }

  // restore puts back text that an earlier page could not save. It waits for Enter or the button.
  function restore(field, { value, was }) {
    Object.assign(field, { value, was, unsaved: true, overtaken: true });
    field.closest("details")?.setAttribute("open", "");
    showError(field, "You typed this earlier, and it is not saved.");
    notes.offer(field.saveError, "Save mine", () => saveField(field));
    notes.offer(field.saveError, "Drop mine", () => revert(field));
  }

  function revert(field) {
    showError(field, "");
    field.unsaved = field.overtaken = false;
    field.was = undefined;
    if (field.type === "checkbox") field.checked = field.dataset.saved !== "";
    else if (field.type !== "range") field.value = field.dataset.saved;
    field.focus();
    if (field.type === "range" || field.closest(".outdated")) refresh();
    else showState();
  }

  // A form is emptied at once, so the next line can be typed while this one is saved.
  function saveForm(form, extra) {
    const values = new URLSearchParams(new FormData(form));
    const typed = typedIn(form).map((field) => [field, field.value]);
    for (const [name, value] of Object.entries(extra)) values.set(name, value);
    form.reset();
    typed[0]?.[0].focus();
    showError(form, "");
    const line = typed.map(([, value]) => value).filter(Boolean).join(" · ");
    enqueue({
      form,
      what: `Add ${quoted(line)}`,
      url: form.dataset.post,
      body: () => values,
      shown: () => form.contains(document.activeElement) && form.scrollIntoView({ block: "nearest" }),
      failed(message) {
        const begun = pending().filter((request) => request.form === form).length > 1 || typedIn(form).some(Precedent.isTyped);
        if (line && begun) return setAside(form, typed, `“${line}” was not added. ${message}`);
        if (line) typed.forEach(([field, value]) => (field.value = value));
        showError(form, message);
      },
    });
  }

  // savePaste sends pasted rows to a form's address, and leaves what is typed there alone.
  function savePaste(form, pasted) {
    showError(form, "");
    enqueue({ what: "Add the pasted rows", url: form.dataset.post, body: () => new URLSearchParams({ pasted }), failed: (message) => showError(form, message) });
  }

  // A line that is refused after the next one was begun waits below the form, until it is corrected or dropped.
  function setAside(form, typed, message) {
    const note = addNote(form, message);
    note.classList.add("set-aside");
    const drop = () => {
      note.remove();
      showState();
      typed[0][0].focus();
    };
    notes.offer(note, "Correct it", () => {
      if (typedIn(form).some(Precedent.isTyped)) saveForm(form, {});
      typed.forEach(([field, value]) => (field.value = value));
      drop();
    });
    notes.offer(note, "Drop it", drop);
  }

  function press(button) {
    const { post, get, guards, seen = "", was = "" } = button.dataset;
    const values = new URLSearchParams({ seen, was, ...(button.name && { [button.name]: button.value }) });
    // What this tab is still saving beside the button is no news to the person who pressed it.
    const beside = button.closest("[data-errors]");
    const follows = pending().some((request) => request.body && (!beside || beside.contains(request.source)));
    const body = () => {
      if (follows && button.dataset.post === post) values.set("was", button.dataset.was ?? "");
      return values;
    };
    const refused = () => guards && holdsUnsaved(document.getElementById(guards)) && "Something that you typed is not saved yet. Finish it or drop it first.";
    Precedent.toast("");
    enqueue({ url: post ?? get, body: post && body, what: post && nameOf(button), source: button, refused });
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-field]")) return;
    if (!target.unsaved) target.was = target.dataset.saved;
    target.unsaved = true;
    if (target.matches("select, [type=range], [type=checkbox]") && !target.overtaken) saveField(target);
  });

  document.addEventListener("focusout", ({ target }) => {
    if (!target.unsaved || target.overtaken) return;
    // Leaving a field saves it, but a refused value waits for a correction or for Enter.
    if (!target.saveError || target.refused !== valueOf(target)) saveField(target);
    target.refused = valueOf(target);
  });

  document.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.key === "Escape" && !event.defaultPrevented && field.form?.matches("[data-post]")) {
      field.value = "";
      showError(field.form, "");
      if (field.closest(".outdated")) refresh();
      else showState();
    }
    if (!field.unsaved || event.defaultPrevented) return;
    if (event.key === "Escape") revert(field);
    // In a long text, Enter makes a new line.
    if (event.key === "Enter" && (!field.matches("textarea") || event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      field.refused = valueOf(field);
      saveField(field, { entered: true });
    }
  });

  // The first click of a double click redraws the page, so the second would press whatever has moved under the mouse.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("[data-autosave] button:not(#undo, #redo)")) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  let afterwards = null;

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-post], button[data-get]");
    if (button) return press(button);
    // Leaving the page, or sending one of its forms, waits for what is still being saved.
    const exit = event.target.closest("a[href]:not(#waiting a), form:not([data-post]) button:not([type=button])");
    if (exit && pending().length && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      afterwards = document.body.dataset.saving === "busy" ? () => exit.click() : null;
      if (!afterwards) Precedent.toast("Some changes are still waiting. Let them be sent, or drop them.");
    }
  });

  document.body.addEventListener("saved", () => {
    const resume = afterwards;
    afterwards = null;
    if (document.body.dataset.saving === "done") resume?.();
  });

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-post]")) return;
    event.preventDefault();
    saveForm(event.target, event.submitter?.name ? { [event.submitter.name]: event.submitter.value } : {});
  });

  addEventListener("beforeunload", (event) => {
    if (pending().some((request) => request.body) || holdsUnsaved(region())) event.preventDefault();
  });

  return { saveField, saveColumn, savePaste, restore, nameOf };
})();

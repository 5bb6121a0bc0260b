// Brings back what was typed into a [data-autosave] region and not saved, when its page is opened again in this tab.
(() => {
  const { notes, autosave } = Precedent;
  const { region, pending, showState } = Precedent.queue;
  const storageKey = JSON.stringify([document.body.dataset.person, location.pathname]);
  const homeless = new Set(); // texts whose fields are closed, locked or gone

  function unsaved() {
    const texts = (selector) => [...region().querySelectorAll(selector)].filter((field) => field.type === "text" || field.type === "textarea");
    const typed = [...texts("[data-field]").filter((field) => field.unsaved), ...texts("form[data-post] input").filter(Precedent.isTyped)];
    const lines = pending().filter((request) => request.form).map(({ what }) => ({ name: "This may not have arrived", value: what }));
    return [...homeless, ...lines, ...typed.map((field) => ({ id: field.id, name: autosave.nameOf(field), value: field.value, was: field.was }))];
  }

  function show(text) {
    const note = notes.create(document.body, "div", "notice warn form-note", `What you typed here earlier is not saved. ${text.name}: `);
    note.append(notes.element("span", { className: "difference", textContent: text.value }));
    notes.offer(note, "Drop it", () => {
      homeless.delete(text);
      note.remove();
    });
    homeless.add(text);
    region().before(note);
  }

  addEventListener("pagehide", () => region() && sessionStorage.setItem(storageKey, JSON.stringify(unsaved())));

  addEventListener("pageshow", ({ persisted }) => {
    if (persisted || !region()) return;
    for (const text of JSON.parse(sessionStorage.getItem(storageKey)) ?? []) {
      const field = document.getElementById(text.id);
      if (!field || field.disabled) show(text);
      else if (!field.dataset.field) field.value = text.value;
      else if (field.value !== text.value) autosave.restore(field, text);
    }
    if (Precedent.holdsUnsaved(region())) showState();
  });
})();

// Saves each change within a [data-autosave] region, one request at a time and in order, and morphs the reply in.
//
//   <input data-field="own" data-job="3" data-saved="8">   posts field, job, value and was to the region's address
//   <button data-post="/url" name="n" value="v">           posts its name and value, and its data-was
//   <button data-get="/url">, <form data-post="/url">      the same for a GET, and for a form's fields
//   <button data-post="/url" data-final>                   is refused while anything typed is unsaved
//
// "was" is what the field held when typing began. The server refuses the save if that is no longer so.
Precedent.autosave = (() => {
  const queue = [];
  const unreached = new Set();
  let sending = null;
  let afterwards = null;

  const region = () => document.querySelector("[data-autosave]");
  const valueOf = (field) => (field.type === "checkbox" ? (field.checked ? "on" : "") : field.value);
  const typedIn = (form) => [...form.querySelectorAll("input:not([type=hidden]), textarea")];

  const anythingUnsaved = () =>
    [...document.querySelectorAll("[data-field]")].some((field) => field.unsaved) ||
    [...document.querySelectorAll("form[data-post]")].some((form) => form.querySelector(".set-aside") || typedIn(form).some((field) => field.value.trim()));

  function showState() {
    const busy = Boolean(sending || queue.length);
    const failed = document.querySelector(".save-error");
    document.body.dataset.saving = busy ? "busy" : failed ? "failed" : "done";
  }

  function addNote(element, message) {
    const note = Object.assign(document.createElement("small"), { className: "error save-error", role: "alert", textContent: message });
    note.owner = element;
    (element.closest("[data-errors]") ?? element.parentElement).append(note);
    return note;
  }

  function offerWay(note, label, action) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "link", textContent: label });
    button.addEventListener("click", action);
    note.append(" ", button);
  }

  function showError(element, message) {
    element.saveError?.remove();
    element.saveError = null;
    element.removeAttribute("aria-invalid");
    if (!message) return;
    element.saveError = addNote(element, message);
    if (!element.matches("form")) element.setAttribute("aria-invalid", "true");
  }

  function enqueue(request) {
    // Only the newest position of a slider is worth sending.
    if (request.field && queue.at(-1)?.field === request.field) queue.pop();
    queue.push(request);
    if (!sending) drain();
  }

  async function drain() {
    while ((sending = queue.shift())) {
      showState();
      await send(sending);
    }
    showState();
    document.body.dispatchEvent(new Event("saved"));
    const resume = afterwards;
    afterwards = null;
    if (document.body.dataset.saving === "done") resume?.();
  }

  async function send(request) {
    if (request.final && anythingUnsaved()) return Precedent.toast("Something that you typed is not saved yet. Finish it or drop it first.");
    const url = new URL(request.url, location.href);
    for (const [name, value] of new URLSearchParams(region().dataset.view)) url.searchParams.append(name, value);
    let status = 0;
    let text = "The server cannot be reached.";
    try {
      const body = request.body?.();
      const response = await fetch(url, { method: body ? "POST" : "GET", body, headers: { "HX-Request": "true" }, signal: AbortSignal.timeout(30000) });
      text = await response.text();
      status = response.status;
      if (!response.ok && !response.headers.get("Content-Type")?.startsWith("text/plain")) text = "The server could not answer.";
    } catch {
      // The status stays 0, which the message above explains.
    }
    if (status !== 200) {
      (request.failed ?? ((message) => Precedent.toast(message)))(text, status);
      if (status === 409 && request.body) queue.unshift({ url: location.pathname });
      return;
    }
    request.accepted?.();
    redraw(text);
    request.shown?.();
    // The server is back, so what could not reach it is sent again. "was" keeps that safe.
    for (const field of unreached) if (field.saveError && field.isConnected && field !== document.activeElement) saveField(field);
    unreached.clear();
  }

  // The next key must do what it would have done without the reply: go to the same field, and replace what was selected.
  function redraw(html) {
    const focused = document.activeElement;
    const selected = focused.selectionStart === 0 && focused.selectionEnd === focused.value.length;
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    Precedent.morph(region(), template.content.firstElementChild);
    region().querySelectorAll("[hx-get], [hx-post]").forEach(htmx.process);
    if (document.activeElement !== focused && focused.isConnected) focused.focus({ preventScroll: true });
    if (selected && document.activeElement === focused) focused.select();
    document.body.dispatchEvent(new Event("redrawn"));
  }

  function saveField(field, entered = false) {
    const value = valueOf(field);
    const pending = [sending, ...queue].findLast((request) => request?.field === field);
    if (pending?.value === value) return;
    field.unsaved = true;
    enqueue({
      field,
      value,
      url: field.dataset.url ?? region().dataset.autosave,
      body: () => new URLSearchParams({ field: field.dataset.field, job: field.dataset.job ?? "", value, was: field.was ?? field.dataset.saved }),
      accepted() {
        showError(field, "");
        field.unsaved = valueOf(field) !== value;
      },
      shown() {
        field.was = field.unsaved ? field.dataset.saved : undefined;
      },
      failed(message, status) {
        if (status === 0) unreached.add(field);
        if (status === 409) field.was = undefined;
        showError(field, (status === 422 ? "" : "Not saved. ") + message);
        if (status !== 413 && status !== 422) offerWay(field.saveError, status === 409 ? "Save mine" : "Try again", () => saveField(field));
        offerWay(field.saveError, "Drop mine", () => revert(field));
        // Enter has moved on by now. It comes back, unless typing has begun there.
        if (entered && !document.activeElement.unsaved) field.focus();
      },
    });
  }

  function revert(field) {
    showError(field, "");
    field.unsaved = false;
    field.was = undefined;
    if (field.type === "checkbox") field.checked = field.dataset.saved !== "";
    else if (field.type !== "range") field.value = field.dataset.saved;
    showState();
    field.focus();
  }

  // A form is emptied at once, so the next line can be typed while this one is saved.
  function saveForm(form, extra) {
    const values = new URLSearchParams(new FormData(form));
    const typed = typedIn(form).map((field) => [field, field.value]);
    for (const [name, value] of Object.entries(extra)) values.set(name, value);
    form.reset();
    typed[0]?.[0].focus();
    showError(form, "");
    enqueue({
      form,
      url: form.dataset.post,
      body: () => values,
      shown: () => form.contains(document.activeElement) && form.scrollIntoView({ block: "nearest" }),
      failed(message) {
        const blank = typed.every(([, value]) => !value);
        if (!blank && (queue.some((request) => request.form === form) || typed.some(([field]) => field.value))) return setAside(form, typed, message);
        if (!blank) typed.forEach(([field, value]) => (field.value = value));
        showError(form, message);
      },
    });
  }

  // A line that is refused after the next one was begun waits below the form, until it is corrected or dropped.
  function setAside(form, typed, message) {
    const note = addNote(form, `“${typed.map(([, value]) => value).filter(Boolean).join(" · ")}” was not added. ${message}`);
    note.classList.add("set-aside");
    const drop = () => {
      note.remove();
      showState();
      typed[0][0].focus();
    };
    offerWay(note, "Correct it", () => {
      if (typed.some(([field]) => field.value)) saveForm(form, {});
      typed.forEach(([field, value]) => (field.value = value));
      drop();
    });
    offerWay(note, "Drop it", drop);
  }

  function press(button) {
    const values = new URLSearchParams(button.name ? { [button.name]: button.value } : {});
    const body = () => {
      // Read only now, because an earlier request of this tab may have changed it.
      values.set("was", button.dataset.was ?? "");
      return values;
    };
    Precedent.toast("");
    enqueue({ url: button.dataset.post ?? button.dataset.get, body: button.dataset.post && body, final: "final" in button.dataset });
  }

  document.addEventListener("input", ({ target }) => {
    if (!target.matches("[data-field]")) return;
    if (!target.unsaved) target.was = target.dataset.saved;
    target.unsaved = true;
    if (target.matches("select, [type=range], [type=checkbox]")) saveField(target);
  });

  document.addEventListener("focusout", ({ target }) => {
    if (!target.unsaved) return;
    // Leaving a field saves it, but a refused value waits for a correction or for Enter.
    if (!target.saveError || target.refused !== valueOf(target)) saveField(target);
    target.refused = valueOf(target);
  });

  document.addEventListener("keydown", (event) => {
    const field = event.target;
    if (event.key === "Escape" && !event.defaultPrevented && field.form?.matches("[data-post]")) {
      field.value = "";
      showError(field.form, "");
      showState();
    }
    if (!field.unsaved || event.defaultPrevented) return;
    if (event.key === "Escape") revert(field);
    if (event.key === "Enter" && (!field.matches("textarea") || field.saveError)) {
      event.preventDefault();
      field.refused = valueOf(field);
      saveField(field, true);
    }
  });

  // The first click of a double click redraws the page, so the second would press whatever has moved under the mouse.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("[data-autosave] button:not(#undo)")) {
      event.preventDefault();
      event.stopPropagation();
    }
  }, true);

  document.addEventListener("click", (event) => {
    const button = event.target.closest("button[data-post], button[data-get]");
    if (button) return press(button);
    // Leaving the page, or opening a preview, waits for what is still being saved.
    const exit = event.target.closest("a[href], form:not([data-post]) button");
    if (exit && sending && !event.ctrlKey && !event.metaKey) {
      event.preventDefault();
      afterwards = () => exit.click();
    }
  });

  document.addEventListener("submit", (event) => {
    if (!event.target.matches("[data-post]")) return;
    event.preventDefault();
    saveForm(event.target, event.submitter?.name ? { [event.submitter.name]: event.submitter.value } : {});
  });

  // Coming back to a tab shows what was changed elsewhere meanwhile.
  document.addEventListener("visibilitychange", () => {
    if (!document.hidden && region() && !sending) enqueue({ url: location.pathname, failed() {} });
  });

  addEventListener("beforeunload", (event) => {
    if (sending?.body || anythingUnsaved()) event.preventDefault();
  });

  return { enqueue, saveField, saveForm };
})();

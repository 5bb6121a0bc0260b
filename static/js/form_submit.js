// Sends every <form method="post"> without leaving the page until the server has taken it, so nothing typed is lost.
//
// A refusal is morphed in. After a conflict, the page shows the newer values with the typed ones over them, and
// says what someone else has changed. A hidden field named "version" is how the server knows of that.
(() => {
  const { drafts, notes } = Precedent;
  const slow = 5000; // milliseconds, after which a form may be sent again
  const posting = () => [...document.querySelectorAll("form[method=post]")];
  const formNamed = (name) => posting().find((form) => drafts.nameOf(form) === name);

  function say(form, tone, message) {
    form?.note?.remove();
    if (!message) return null;
    const main = document.querySelector("main");
    const note = notes.create(form ?? main, "div", `notice form-note ${tone}`, message);
    if (!form) main.prepend(note);
    else if (form.matches(".card, .stack")) form.prepend(note);
    else (form.closest("[popover]") ? main.firstElementChild : form).before(note);
    if (form) form.note = note;
    note.scrollIntoView({ block: "nearest" });
    return note;
  }

  function drop(form) {
    drafts.write(drafts.nameOf(form), {});
    form.reset();
    say(form, "", "");
  }

  // A label's first line names its field, and the others explain it.
  const labelText = ({ labels }) => labels?.[0]?.innerText.trim().split("\n")[0];

  function labelOf(field) {
    const legend = field.type === "radio" ? field.closest("fieldset")?.querySelector("legend")?.textContent : null;
    const label = legend ?? field.ariaLabel ?? labelText(field) ?? field.name;
    const row = drafts.rowOf(field);
    return row && !label.includes(row) ? `${label.trim()} (${row})` : label.trim();
  }

  function shownAs(field, value) {
    if (drafts.ticked(field)) return value ? "yes" : "no";
    const choice = drafts.choicesOf(field)?.find((other) => other.value === value);
    return (choice && (choice.text ?? labelText(choice))?.trim()) ?? value;
  }

  // saved returns what a form's fields hold on the server, as far as this page knows.
  function saved(form, draft) {
    const values = new Map();
    for (const [key, field] of drafts.fields(form)) {
      const value = draft[key]?.was ?? drafts.defaultOf(field);
      values.set(key, { label: labelOf(field), value, shown: shownAs(field, value) });
    }
    return values;
  }

  function listChanges(note, before, after, draft) {
    const list = notes.element("ul");
    for (const key of new Set([...before.keys(), ...after.keys()])) {
      const [old, fresh] = [before.get(key), after.get(key)];
      // A page that only repeats what was typed tells of nobody's change.
      if ((old?.value ?? "") === (fresh?.value ?? "") || (fresh && fresh.value === draft[key]?.value)) continue;
      if ((fresh ?? old).label.endsWith(`(${(fresh ?? old).value})`)) continue; // a row's name, which its figures give too
      const item = notes.element("li", { textContent: `${(fresh ?? old).label}: ` });
      item.append(notes.difference(old?.shown ?? "", fresh?.shown ?? ""));
      if (draft[key]) item.append(". You changed this too, and saving keeps yours.");
      list.append(item);
    }
    if (list.children.length) note.append(list);
  }

  function keepDrafts() {
    for (const form of posting()) drafts.apply(form, drafts.read(drafts.nameOf(form)));
  }

  // show morphs a whole page in. Other forms keep their drafts, and files stay chosen.
  function show(html) {
    const chosen = [...document.querySelectorAll("[type=file]")].map((field) => [field.name, field.files]);
    const main = document.querySelector("main");
    document.activeElement.blur(); // or it would keep its value
    Precedent.morph(main, new DOMParser().parseFromString(html, "text/html").querySelector("main"));
    htmx.process(main);
    keepDrafts();
    for (const [name, files] of chosen) for (const field of document.getElementsByName(name)) field.files = files;
    const first = main.querySelector("[role=alert], [autofocus], [data-copy]");
    first?.scrollIntoView({ block: "center" });
    main.querySelector("[autofocus]")?.focus();
  }

  // layOver puts a draft into a form that may be newer than it, and says so.
  function layOver(name, draft, message, before) {
    const form = formNamed(name);
    const after = form ? saved(form, {}) : before;
    const homeless = drafts.apply(form, draft);
    const typed = Object.keys(draft).length > 0;
    const note = say(form, "warn", message);
    listChanges(note, before, after, draft);
    if (homeless.length) note.append(notes.element("p", { className: "difference", textContent: `Its field is gone, so here it is: ${homeless.join(" · ")}` }));
    drafts.write(name, {});
    if (form && typed) {
      if (form.matches("[hx-post]")) notes.offer(note, "Save mine", () => form.requestSubmit());
      else drafts.write(name, drafts.changes(form));
      notes.offer(note, "Drop what I typed", () => {
        drop(form);
        remember(form, null);
        location.reload();
      });
    }
    return note;
  }

  async function showConflict(form, reply) {
    const name = drafts.nameOf(form);
    const draft = drafts.changes(form);
    const before = saved(form, draft);
    const page = reply.html ? reply : await Precedent.request(location.href, { wholePage: true });
    if (!page.html) return say(form, "bad", reply.text);
    drafts.write(name, {});
    show(page.text);
    const kept = Object.keys(draft).length ? "What you typed is not saved." : "";
    const message = reply.html ? kept : `${reply.text} ${kept}`;
    if (message) layOver(name, draft, message, before);
  }

  // An attempt that got no answer outlasts a reload with its key, unless a password is part of it.
  const attemptName = (form) => `${drafts.nameOf(form)} attempt`;

  function remember(form, attempt) {
    form.attempt = attempt;
    drafts.write(attemptName(form), (!form.querySelector("[name=password], [type=password]") && attempt) || {});
  }

  function leave(form, headers) {
    remember(form, null);
    drop(form);
    if (form.action.endsWith?.("/sign-out")) sessionStorage.clear();
    const target = new URL(headers.get("HX-Redirect") ?? location.href, location.href);
    const here = target.pathname + target.search === location.pathname + location.search;
    if (!here) return location.assign(target);
    history.replaceState(null, "", target);
    location.reload();
  }

  async function submit(form, button) {
    const data = new FormData(form, button);
    const url = button?.getAttribute("formaction") ?? form.getAttribute("action");
    const content = JSON.stringify([url, ...data], (_, value) => (value instanceof File ? [value.name, value.size, value.size && value.lastModified] : value));
    // The same content keeps its key until there is an answer, however often it is sent.
    if (form.attempt?.content !== content) remember(form, { content, key: Precedent.newKey() });
    const { attempt } = form;
    form.ariaBusy = "true";
    say(form, "", "");
    const timer = setTimeout(() => {
      form.ariaBusy = null;
      say(form, "warn", "This is still on its way. If nothing happens, send it again: it will count once.");
    }, slow);
    const body = form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
    const reply = await Precedent.request(url, { body, key: attempt.key, wholePage: true });
    clearTimeout(timer);
    if (form.attempt !== attempt) return;
    if (reply.status === 204) return leave(form, reply.headers);
    form.ariaBusy = null;
    form.dispatchEvent(new Event("answered"));
    say(form, "", "");
    if (reply.unanswered) {
      const note = say(form, "bad", `${reply.text} Everything is still here, and you can send it again. Unchanged, it counts once.`);
      if (reply.status === 401) notes.offerSignIn(note);
      return;
    }
    remember(form, null);
    if (reply.status < 300) drop(form);
    if (reply.status === 409) showConflict(form, reply);
    else if (reply.html) show(reply.text);
    else say(form, reply.repeated ? "good" : "bad", reply.text);
  }

  document.addEventListener("submit", (event) => {
    const form = event.target;
    if (event.defaultPrevented || !form.matches("[method=post]:not([hx-post])")) return;
    event.preventDefault();
    if (!form.ariaBusy) submit(form, event.submitter);
  });

  // A form that saves itself through htmx takes its new version from the reply, and is told of failures in the same way.
  document.addEventListener("htmx:afterRequest", ({ detail: { elt: form, xhr } }) => {
    if (!form.matches?.("form[hx-post]")) return;
    const version = xhr.getResponseHeader("Precedent-Version");
    if (version) form.elements.version.value = version;
    say(form, "", "");
    if (xhr.status === 409 && form.elements.version) return showConflict(form, { text: xhr.responseText });
    if (xhr.status !== 0 && xhr.status !== 401 && xhr.status < 500) return;
    const note = say(form, "bad", "Your last change is not saved.");
    if (xhr.status === 401) notes.offerSignIn(note);
    notes.offer(note, "Try again", () => htmx.ajax("POST", form.getAttribute("hx-post"), { source: form }));
  });

  function restoreDrafts() {
    for (const form of posting()) {
      form.ariaBusy = null;
      form.attempt = drafts.read(attemptName(form));
      const name = drafts.nameOf(form);
      const draft = drafts.read(name);
      if (!Object.keys(draft).length) continue;
      const state = form.attempt.key ? "It was sent, but no answer came. Sending it again unchanged counts once." : "It is not saved yet.";
      layOver(name, draft, `What you typed here earlier is back. ${state}`, saved(form, draft));
      drafts.fields(form).get(Object.keys(draft)[0])?.dispatchEvent(new Event("input", { bubbles: true }));
    }
  }

  document.addEventListener("htmx:afterSwap", keepDrafts);
  document.body.addEventListener("redrawn", keepDrafts);
  // This also comes after Back, whether the page is loaded anew or was kept.
  addEventListener("pageshow", restoreDrafts);
})();

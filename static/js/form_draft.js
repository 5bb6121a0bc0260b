// Keeps what is typed into a form, for as long as the tab is open, until it is sent or dropped.
// A draft holds the changed fields alone, each with what it was, so it can be laid over a newer page.
Precedent.drafts = (() => {
  const person = document.querySelector("[data-person]")?.dataset.person;
  const ticked = (field) => field.type === "checkbox";
  const valueOf = (field) => (ticked(field) ? (field.checked ? "on" : "") : holder(field).value);

  // The first of some radio buttons stands for all, as a select does for its options.
  const holder = (field) => (field.type === "radio" ? field.form.elements.namedItem(field.name) : field);
  const choicesOf = (field) => (field.type === "radio" ? [...field.form.elements].filter(({ name }) => name === field.name) : field.options && [...field.options]);

  function defaultOf(field) {
    if (ticked(field)) return field.defaultChecked ? "on" : "";
    const choices = choicesOf(field);
    if (!choices) return field.defaultValue;
    return (choices.find((choice) => choice.defaultSelected || choice.defaultChecked) ?? field.options?.[0])?.value ?? "";
  }

  // The rows of a table share their fields' names, and are told apart by their words.
  function rowOf(field) {
    const words = field.closest("tr")?.querySelectorAll("input:not(.number, [type])") ?? [];
    return [...words].map((word) => word.defaultValue).filter(Boolean).join(", ");
  }

  // fields returns a form's fields by keys that mean the same on a newer page.
  function fields(form) {
    const found = new Map();
    for (const field of form.elements) {
      const secret = field.type === "password" || field.name === "password";
      if (!field.name || secret || field.matches("button, fieldset, [type=hidden], [type=file]")) continue;
      if (field.type === "radio" && choicesOf(field)[0] !== field) continue;
      const shared = field.type !== "radio" && form.elements.namedItem(field.name) instanceof RadioNodeList;
      let key = `${field.name} ${ticked(field) ? field.value : shared ? rowOf(field) : ""}`;
      while (found.has(key)) key += "+";
      found.set(key, field);
    }
    return found;
  }

  // nameOf tells a form from the others on its page.
  function nameOf(form) {
    const action = form.getAttribute("action");
    return `${action} ${[...document.forms].filter((other) => other.getAttribute("action") === action).indexOf(form)}`;
  }

  const storageKey = (name) => JSON.stringify([person, location.pathname + location.search, name]);
  const read = (name) => JSON.parse(sessionStorage.getItem(storageKey(name))) ?? {};

  function write(name, draft) {
    if (person && Object.keys(draft).length) sessionStorage.setItem(storageKey(name), JSON.stringify(draft));
    else sessionStorage.removeItem(storageKey(name));
  }

  // A refused form comes back with what was typed as its defaults, so the stored draft knows better what a field was.
  function changes(form) {
    const stored = read(nameOf(form));
    const draft = {};
    for (const [key, field] of fields(form)) {
      if (field.matches(".filled")) continue; // nobody typed it, and the page will fill it in again
      const was = stored[key]?.was ?? defaultOf(field);
      if (valueOf(field) !== was) draft[key] = { was, value: valueOf(field), text: !ticked(field) && !choicesOf(field) };
    }
    return draft;
  }

  // apply lays a draft over a form, and returns the texts that no longer have a field.
  function apply(form, draft) {
    const present = form ? fields(form) : new Map();
    const homeless = [];
    for (const [key, { value, text }] of Object.entries(draft)) {
      const field = present.get(key);
      if (field && valueOf(field) === value) continue; // setting it would move the caret
      if (field && ticked(field)) field.checked = value !== "";
      else if (field && (text || choicesOf(field).some((choice) => choice.value === value))) holder(field).value = value;
      else if (text && value) homeless.push(value);
    }
    return homeless;
  }

  document.addEventListener("input", ({ target: { form } }) => {
    if (form?.matches("[method=post]:not([hx-post])")) write(nameOf(form), changes(form));
  });

  return { fields, valueOf, defaultOf, ticked, choicesOf, rowOf, nameOf, read, write, changes, apply };
})();

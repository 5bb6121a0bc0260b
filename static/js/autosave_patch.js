// Brings a [data-autosave] region up to date, from the server's HTML or from its edits to the drawing that the page
// shows. web/patch has their format.
Precedent.patch = (() => {
  const parse = (html) => Object.assign(document.createElement("template"), { innerHTML: html }).content.firstElementChild;

  function redraw(element, html) {
    Precedent.morph(element, parse(html));
    element.querySelectorAll("[hx-get], [hx-post]").forEach(htmx.process);
  }

  // settle makes a control show what the server last drew for it, unless something else is typed there.
  function settle(field) {
    if (field.unsaved || (field === document.activeElement && field.dataset.saved === undefined)) return;
    if (field.matches("select")) for (const option of field.options) option.selected = option.defaultSelected;
    else if (field.type === "checkbox" || field.type === "radio") field.checked = field.defaultChecked;
    else if (field.value !== field.defaultValue) field.value = field.defaultValue;
  }

  function setAttribute(element, name, value) {
    if (name === "open") return;
    if (value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value);
    if (name.startsWith("hx-")) htmx.process(element);
  }

  // edit reports false, and changes nothing, if the page lacks a node that it should have.
  function edit(edits) {
    let start;
    const nodes = edits.map(({ i: id, p: path = [] }) => {
      if (id) start = document.getElementById(id);
      return start?.closest("[data-keep]") ? "kept" : path.reduce((node, child) => node?.childNodes[child], start);
    });
    if (nodes.some((node) => !node)) return false;
    const fields = new Set();
    edits.forEach(({ n: name, v: value, h: html }, i) => {
      const node = nodes[i];
      if (node === "kept") return;
      if (html) redraw(node, html);
      else if (name) setAttribute(node, name, value);
      else node.nodeValue = value;
      if (node.localName === "input" && (name === "value" || name === "checked")) fields.add(node);
    });
    fields.forEach(settle); // last, since a slider's value must lie between its new ends
    return true;
  }

  // What htmx puts into the region is not in the server's drawing of it.
  document.addEventListener("htmx:beforeSwap", ({ detail: { target } }) => {
    if (target.closest("[data-autosave]") && !target.closest("[data-keep]")) Precedent.diverged = true;
  });

  return { redraw, edit, settle };
})();

// The one way in which forms and autosave reach the server.
//
// A change carries a key. The server acts on each key once, so a change whose reply is lost can be sent again.
Precedent.newKey = () => [...crypto.getRandomValues(new Uint32Array(4))].map((part) => part.toString(16).padStart(8, "0")).join("");

// The reply's "text" is HTML, a message, or the edits to a drawing. "unanswered" means that the same request may succeed later.
Precedent.request = async (url, { body, key, wholePage, timeout, drawing } = {}) => {
  const headers = { "HX-Request": "true", ...(wholePage && { "HX-Boosted": "true" }), ...(key && { "Idempotency-Key": key }), ...(drawing && { "Shown-Drawing": drawing }) };
  const unreached = { status: 0, unanswered: true, text: "The server cannot be reached." };
  try {
    const response = await fetch(url, { method: body ? "POST" : "GET", body, headers, signal: timeout && AbortSignal.timeout(timeout) });
    const { status } = response;
    const text = await response.text();
    const plain = response.headers.get("Content-Type")?.startsWith("text/plain");
    if (status === 401) return { status, unanswered: true, text: "Your sign-in has ended." };
    // These come from a proxy.
    if (status === 502 || status === 504 || (status === 503 && !plain)) return unreached;
    if (status >= 500 && !plain) return { status, text: "The server could not answer." };
    return { status, text, headers: response.headers, html: !plain && text !== "", repeated: status === 208 };
  } catch {
    return unreached;
  }
};

// The index loads when it is first needed. Its text only ever becomes text nodes.
(() => {
  const SHOWN = 100;
  const root = document.currentScript.dataset.root;
  const input = document.getElementById("search");
  const results = document.getElementById("results");
  const page = document.querySelector("main");
  let entries = null;
  let loading = false;

  const fold = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

  function element(tag, className, ...children) {
    const made = Object.assign(document.createElement(tag), { className });
    made.append(...children);
    return made;
  }

  function load() {
    if (loading) return;
    loading = true;
    const script = Object.assign(document.createElement("script"), { src: `${root}search-index.js` });
    script.onload = () => {
      entries = window.guidebookIndex.flatMap(([table, file, targets]) =>
        targets.map(([name, text, labels], position) => ({
          name,
          text,
          position,
          place: position ? table : table.slice(0, table.lastIndexOf(".")),
          href: `${root}tables/${file}${position ? `#c${position}` : ""}`,
          key: fold(name),
          own: fold(`${name} ${text} ${labels}`),
          all: fold(`${table}.${name} ${text} ${labels}`),
        })),
      );
      search();
    };
    document.head.append(script);
  }

  function rank(entry, words) {
    const inName = words.filter((word) => entry.key.includes(word)).length;
    const inOwn = words.filter((word) => entry.own.includes(word)).length;
    return 8 * words.includes(entry.key) + 4 * inName + 2 * inOwn + (entry.position ? 0 : 1);
  }

  function result(entry) {
    const link = element(
      "a",
      "result",
      element("span", "name", entry.name),
      element("span", "quiet", ` ${entry.position ? "column of" : "table in"} ${entry.place}`),
      element("div", "", entry.text.length > 240 ? `${entry.text.slice(0, 240)}…` : entry.text),
    );
    link.href = entry.href;
    link.onclick = clear;
    return link;
  }

  function search() {
    const words = fold(input.value).split(/\s+/).filter(Boolean);
    results.hidden = !words.length;
    page.hidden = !results.hidden;
    if (!words.length) return;
    if (!entries) return load();
    const found = entries
      .filter((entry) => words.every((word) => entry.all.includes(word)))
      .map((entry) => [rank(entry, words), entry])
      .sort((one, other) => other[0] - one[0]);
    const count = `${found.length.toLocaleString("en")} ${found.length === 1 ? "match" : "matches"}`;
    results.replaceChildren(
      element("h2", "", found.length > SHOWN ? `${count}, the best ${SHOWN} shown` : count),
      element("div", "card", ...found.slice(0, SHOWN).map(([, entry]) => result(entry))),
    );
    scrollTo(0, 0);
  }

  function clear() {
    input.value = "";
    search();
  }

  input.addEventListener("focus", load);
  input.addEventListener("input", search);
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") clear();
    if (event.key === "Enter" && event.target === input && input.value.trim()) {
      results.querySelector("a")?.click();
    }
    if (event.key === "/" && event.target !== input) {
      event.preventDefault();
      input.focus();
    }
  });
  input.value = new URLSearchParams(location.search).get("q") ?? "";
  search();
})();

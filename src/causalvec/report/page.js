// Corpus text enters the page only as text nodes.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const words = new Map(data.words);
const spellings = new Map(data.spellings);
const examples = new Map(data.examples);

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function quotation(example) {
  if (!example) return "";
  const [source, sentence, ...edges] = example;
  const characters = Array.from(sentence); // spans count code points
  const spans = [[edges[0], edges[1], "cause"], [edges[2], edges[3], "effect"]].sort((a, b) => a[0] - b[0]);
  const quote = element("blockquote");
  let done = 0;
  for (const [start, end, className] of spans) {
    const from = Math.max(start, done);
    quote.append(characters.slice(done, from).join(""), element("mark", { className }, characters.slice(from, end).join("")));
    done = Math.max(done, end);
  }
  quote.append(characters.slice(done).join(""), element("cite", {}, `[${source}]`));
  return quote;
}

function ranking(word, side) {
  const items = words.get(word)[side].map(([other, score, statements]) => {
    const stated = statements ? `stated ${statements.toLocaleString("en")}×` : "inferred";
    const pair = side === "effects" ? [word, other] : [other, word];
    return element(
      "li",
      {},
      element("button", { disabled: !words.has(other), onclick: () => search(other) }, other),
      element("span", { className: "count" }, `${stated} · score ${score.toFixed(2)}`),
      quotation(examples.get(pair.join("\t"))),
    );
  });
  const heading = side === "effects" ? `Effects of ${word}` : `Causes of ${word}`;
  return [element("h3", {}, heading), element("ol", {}, ...items)];
}

function show() {
  const typed = byId("search").value.trim().toLowerCase().replace(/\s+/g, " ");
  const word = words.has(typed) ? typed : spellings.get(typed);
  const near = typed ? [...words.keys()].filter((known) => known.includes(typed)).slice(0, 8) : [];
  byId("suggestions").replaceChildren(...near.map((value) => element("option", { value })));
  for (const side of ["causes", "effects"]) byId(side).replaceChildren(...(word ? ranking(word, side) : []));
  byId("status").textContent = word || !typed
    ? ""
    : `This page holds the ${words.size.toLocaleString("en")} words that the corpus most often links, and not "${typed}". ` +
      (near.length ? `It has ${near.join(", ")}.` : "The command causalvec effects knows more.");
}

function search(word) {
  byId("search").value = word;
  show();
}

for (const row of data.patterns) {
  const use = row.polarity === "inhibitory" ? "inhibitory" : row.passes ? "passes" : "too low";
  const number = (text) => element("td", { className: "number" }, text);
  byId("patterns").append(element(
    "tr",
    {},
    element("td", {}, row.pattern),
    number(row.score.toFixed(2)),
    number(row.count.toLocaleString("en")),
    element("td", {}, use),
    element("td", {}, quotation(row.example)),
  ));
}
byId("search").addEventListener("input", show);
search(words.keys().next().value ?? "");

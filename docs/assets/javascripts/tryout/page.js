// The try-it page: holds the state of the search, and passes it between the controls and Python.

import { button, element } from "../dom.js";
import { Box } from "./box.js";
import { Fields } from "./fields.js";
import { Judging } from "./judging.js";
import { Python } from "./python.js";
import { Results } from "./results.js";
import { Source } from "./source.js";
import { Status } from "./status.js";

const BLANK = { query: "", partial: false, filters: [], sort: "", page: 1 };
const UNREADABLE = { text: "Tarayıcı dosyayı açamadı. Bir klasör değil, tek bir dosya seçtiğinizden emin olun.", remedies: [] };

const root = document.getElementById("tryout");
let python = null;
let search = BLANK;
let corpus = null; // Python's description of it.
let drawn = null; // The corpus that the results on the screen came from.
let opened = null; // The reader's file, and the options that it was read with.

const status = new Status(() => box.input.focus());
const box = new Box((query, partial) => change({ query, partial }));
const examples = element("div", { class: "row examples", role: "group", "aria-label": "Örnek sorgular" });
const fields = new Fields(arrange);
const judging = new Judging({
  inTurn: (job) => python.inTurn((ask) => job(ask, corpus)),
  onview: () => change({ page: search.page }),
  onquery: (query) => (box.submit(query), box.input.focus()),
  onrefusal: (heading, notice) => tell("error", heading, notice),
  load: loadDetail,
});
const source = new Source({ fields: fields.root, judge: judging.opener, onfile: receive, ontown: () => openTown() });
const results = new Results({ onchange: change, ontoggle: toggleFilter, load: loadDetail });

function change(part) {
  const mine = (search = { ...search, page: 1, ...part });
  setBusy(true);
  python.inTurn(async (ask) => {
    if (search !== mine) return; // The reader typed on while this waited for its turn…
    const page = await ask({ do: "search", search });
    const judged = search === mine && !page.refused && (await judging.prepare(ask, corpus, mine.query));
    status.working(); // Python reports an index that it builds for a comparison.
    if (search !== mine) return; // …or while Python worked on it.
    setBusy(false);
    if (page.refused) return tell("error", "Arama yapılamadı", page.refused);
    search = page.search;
    if (page.notice) {
      // Reading the file again to settle its numbers or dates should cost the reader no choice.
      tell("warning", page.heading, page.notice, { ...opened, layout: corpus.layout, resumed: mine });
    }
    drawn = corpus;
    results.draw(page, (hit) => judging.marksOf(hit, judged));
    results.root.hidden = Boolean(judged.pool);
    judging.draw(judged);
    box.offer(page.completions);
  });
}

function setBusy(busy) {
  for (const part of [results.list, judging.comparison.root]) part.ariaBusy = busy ? "true" : null;
}

function toggleFilter(name, value, chosen) {
  if (drawn !== corpus) return;
  const others = search.filters.filter((each) => each[0] !== name || each[1] !== value);
  change({ filters: chosen ? [...others, [name, value]] : others });
}

function loadDetail(request, then) {
  const asked = drawn;
  python.inTurn(async (ask) => asked === corpus && then(await ask(request)));
}

function tell(kind, heading, notice, attempt) {
  status.clear();
  status.add(kind, heading, notice.text, remedies(notice, attempt));
}

function remedies(notice, attempt) {
  const retry = (options) => (source.choose.focus(), openFile({ ...attempt, options: { ...attempt.options, ...options } }));
  return attempt ? notice.remedies.map(({ label, options }) => [label, () => retry(options)]) : [];
}

// A job that may replace the corpus.
function withProgress(words, job) {
  python.inTurn(async (ask) => {
    status.clear();
    status.working(words);
    await job(ask);
    status.working();
  });
}

function describe(description) {
  corpus = description;
  source.draw(corpus);
  results.offerOrders(corpus.orders);
  const example = ([name, query]) => {
    const show = () => (box.set(query), change({ ...BLANK, query }));
    return button(element("span", {}, element("small", {}, name), " ", query), show);
  };
  examples.replaceChildren(...corpus.examples.map(example));
}

const typed = () => ({ ...BLANK, query: search.query, partial: search.partial });

function adopt(description, first) {
  describe(description);
  fields.draw(corpus);
  results.facets.unfolded.clear();
  if (box.input.value !== first.query) box.set(first.query);
  change(first);
}

function openTown(keepsQuery = false) {
  withProgress("Python hazırlanıyor…", async (ask) => {
    const description = await ask({ do: "town" });
    opened = null;
    adopt(description, keepsQuery ? typed() : BLANK);
  });
}

function receive(files) {
  if (source.root.hidden) return fail();
  if (files.length > 1) return tell("error", "Dosyalar açılmadı", { text: "Bir seferde tek bir dosya bırakın." });
  source.root.scrollIntoView({ block: "nearest" });
  openFile({ file: files[0], options: {} });
}

function openFile(attempt) {
  const { file, options, layout, resumed } = attempt;
  withProgress("Dosya okunuyor…", async (ask) => {
    const before = search.query;
    let answer = await ask({ do: "check", name: file.name, size: file.size });
    if (!answer.refused) {
      const content = await file.arrayBuffer().catch(() => null);
      answer = content ? await ask({ do: "open", name: file.name, options, layout }, content) : { refused: UNREADABLE };
    }
    if (answer.refused) return tell("error", `${file.name} açılamadı`, answer.refused, attempt);
    opened = { file, options };
    // What was typed during the wait is meant for this file.
    adopt(answer, resumed ?? (search.query === before ? BLANK : typed()));
    for (const each of answer.notices) status.add("warning", "Dosya açıldı, ama bir uyarı var", each.text, remedies(each, opened));
  });
}

function arrange() {
  withProgress("", async (ask) => {
    const answer = await ask({ do: "arrange", layout: fields.layout });
    if (answer.refused) {
      fields.show(corpus.layout);
      return tell("error", "Alanlar değişmedi", answer.refused);
    }
    describe(answer);
    const sort = corpus.orders.some(([value]) => value === search.sort) ? search.sort : "";
    change({ sort, filters: search.filters.filter(([name]) => corpus.layout.facets.includes(name)) });
  });
}

function fail() {
  const [heading, advice] = corpus
    ? ["Python beklenmedik biçimde durdu", "Yeniden başlatırsanız kasaba metinleri açılır."]
    : ["Python yüklenemedi", "Bağlantınızı denetleyip yeniden deneyin. Kutunun neler yaptığını aşağıda okuyabilirsiniz."];
  setBusy(false);
  judging.suspend();
  setUsable(false);
  results.root.hidden = true;
  status.working();
  status.clear();
  status.add("error", heading, advice, [["Yeniden dene", () => (start(), box.input.focus())]], false);
}

function setUsable(usable) {
  for (const part of [source.root, box.root, examples]) part.hidden = !usable;
}

function start() {
  corpus = null;
  setUsable(true);
  python = new Python({ onstep: (words) => status.working(words), onfailure: fail });
  openTown(true);
}

root.replaceChildren(source.root, status.root, judging.books.root, box.root, examples, judging.root, results.root);
start();

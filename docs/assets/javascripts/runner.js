// Gives each runnable block its buttons. Python itself loads only on the first run.

const element = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
const linesOf = (text) => text.trimEnd().split("\n").map((line) => line.trimEnd());

const blocks = [];
let worker = null;
let running = null;

function stop() {
  worker?.terminate();
  worker = null;
  running?.finish("Durduruldu.", "stopped");
}

function run(block) {
  if (running) stop();
  running = block;
  block.begin();
  const fail = (message) => {
    stop();
    block.showError(message, "Çalıştırılamadı.");
  };
  worker ??= new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  worker.onerror = () => fail("Python yüklenemedi. Bağlantınızı denetleyip yeniden deneyin.");
  worker.onmessage = ({ data: { progress, result, failure } }) => {
    if (progress) block.showProgress(progress);
    else if (result) block.showResult(result);
    else fail(failure);
  };
  worker.postMessage([...block.earlier, block].map((each) => each.editor.value));
}

class Block {
  constructor(root) {
    this.root = root;
    this.earlier = [...blocks];
    this.listing = root.querySelector("pre");
    this.original = root.querySelector("code").textContent.trimEnd();

    const next = root.nextElementSibling;
    this.published = next?.matches(".output") ? next : null;
    this.expected = linesOf(this.published?.querySelector("code").textContent ?? "");

    this.editor = element("textarea", { value: this.original, hidden: true, spellcheck: false });
    this.editor.setAttribute("aria-label", "Python kodu");
    this.editor.setAttribute("autocapitalize", "off");
    this.editor.setAttribute("wrap", "off");
    this.editor.oninput = () => this.edited();
    this.editor.onkeydown = (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      run(this);
    };

    const button = (textContent, onclick) => element("button", { type: "button", textContent, onclick });
    this.runButton = button("Çalıştır", () => (running === this ? stop() : run(this)));
    this.editButton = button("Düzenle", () => this.edit());
    this.restoreButton = button("Aslına dön", () => this.restore());
    this.restoreButton.hidden = true;
    this.progress = element("progress", { hidden: true });
    this.progress.setAttribute("aria-label", "İlerleme");
    this.status = element("span");
    this.status.setAttribute("role", "status");
    const bar = element("div", { className: "runner" });
    bar.append(this.runButton, this.editButton, this.restoreButton, this.progress, this.status);
    root.append(this.editor, bar);

    this.printed = element("code", { tabIndex: 0 });
    this.error = element("pre", { className: "error" });
    this.live = element("div", { className: "highlight output live", hidden: true });
    const text = element("pre");
    text.append(this.printed);
    this.live.append(element("span", { className: "filename", textContent: "Sizin çıktınız" }), text, this.error);
    root.after(this.live);
  }

  edit() {
    this.listing.hidden = this.editButton.hidden = true;
    this.editor.hidden = this.restoreButton.hidden = false;
    this.fitEditor();
    this.editor.setSelectionRange(0, 0);
    this.editor.focus();
  }

  fitEditor() {
    this.editor.rows = this.editor.value.split("\n").length + 1;
  }

  edited() {
    this.fitEditor();
    if (running !== this) this.setStatus("Kod değişti; çalıştırın (Ctrl+Enter).", "edited");
  }

  restore() {
    if (running === this) stop();
    this.editor.value = this.original;
    this.editor.hidden = this.restoreButton.hidden = this.live.hidden = true;
    this.listing.hidden = this.editButton.hidden = false;
    if (this.published) this.published.hidden = false;
    this.setStatus("", "idle");
    this.runButton.focus();
  }

  begin() {
    this.runButton.textContent = "Durdur";
    this.progress.hidden = false;
    this.showProgress({ text: "Başlıyor…" });
  }

  showProgress({ text, done, total }) {
    if (total) Object.assign(this.progress, { max: total, value: done + 0.5 });
    else this.progress.removeAttribute("value");
    this.setStatus(text, "running");
  }

  showResult({ block, output, error }) {
    if (block <= this.earlier.length) {
      return this.showError(error, `Sayfanın ${block}. bloğu hata verdi; önce onu düzeltin.`);
    }
    if (error) return this.showError(error, "Kod hata verdi.", output);
    this.showOutput(output, "");
    if (linesOf(output).join("\n") === this.expected.join("\n")) {
      return this.finish(this.published ? "✓ Yayımlanan çıktıyla aynı." : "✓ Çalıştı.", "same");
    }
    const upstream = this.earlier.some((each) => each.editor.value !== each.original);
    const reason = upstream ? " Önceki bir blokta değişikliğiniz var." : "";
    this.finish(`✗ Yayımlanan çıktıdan farklı.${reason}`, "different");
  }

  showError(error, summary, output = "") {
    this.showOutput(output, error);
    this.finish(summary, "error");
  }

  showOutput(output, error) {
    this.printed.replaceChildren();
    for (const line of output ? linesOf(output) : []) {
      const tag = this.expected.includes(line) ? "span" : "mark";
      this.printed.append(element(tag, { textContent: line }), "\n");
    }
    this.printed.parentElement.hidden = !output;
    Object.assign(this.error, { textContent: error, hidden: !error });
    this.live.hidden = !output && !error;
    this.restoreButton.hidden = false;
    if (this.published) this.published.hidden = true;
  }

  finish(text, state) {
    running = null;
    this.runButton.textContent = "Çalıştır";
    this.progress.hidden = true;
    this.setStatus(text, state);
  }

  setStatus(text, state) {
    this.status.textContent = text;
    this.root.dataset.state = state;
  }
}

for (const root of document.querySelectorAll("[data-runnable]")) blocks.push(new Block(root));

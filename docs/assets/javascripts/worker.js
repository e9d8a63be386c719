// Runs a page's blocks in Pyodide, off the main thread, so that a stuck one can be stopped.

const PACKAGES = new URL("../python/", import.meta.url);

const report = (text, done, total) => postMessage({ progress: { text, done, total } });

async function download(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url}: HTTP ${response.status}`);
  return response;
}

async function start() {
  report("Python indiriliyor…", 0, 4);
  const listing = await download(new URL("manifest.json", PACKAGES), { cache: "no-cache" });
  const manifest = await listing.json();
  const indexURL = new URL(manifest.pyodide, PACKAGES).href;
  const { loadPyodide } = await import(`${indexURL}pyodide.mjs`);
  // Pyodide waits for ever if one of these is missing, so they are fetched here first.
  for (const name of ["pyodide.asm.wasm", "python_stdlib.zip"]) {
    await (await download(indexURL + name)).arrayBuffer();
  }
  report("Python başlatılıyor…", 1, 4);
  const pyodide = await loadPyodide({ indexURL });

  report("NumPy yükleniyor…", 2, 4);
  await pyodide.loadPackage(manifest.numpy === "numpy" ? "numpy" : indexURL + manifest.numpy);

  report("erisim yükleniyor…", 3, 4);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const name of manifest.archives) {
    const archive = await (await download(new URL(name, PACKAGES))).arrayBuffer();
    pyodide.unpackArchive(archive, "zip", { extractDir });
  }
  const session = await (await download(new URL("session.py", import.meta.url))).text();
  return pyodide.runPython(`import erisim\n${session}\nSession()`);
}

let session;

onmessage = async ({ data: sources }) => {
  try {
    session ??= await start();
  } catch (error) {
    postMessage({ failure: `Python yüklenemedi. Bağlantınızı denetleyip yeniden deneyin.\n${error}` });
    return;
  }
  const announce = (number) =>
    number < sources.length
      ? report(`Önceki bloklar çalışıyor (${number}/${sources.length - 1})…`, number, sources.length)
      : report("Çalışıyor…");
  try {
    postMessage({ result: JSON.parse(session.run(JSON.stringify(sources), announce)) });
  } catch (error) {
    postMessage({ failure: `Python beklenmedik biçimde durdu. Yeniden deneyin.\n${error}` });
  }
};

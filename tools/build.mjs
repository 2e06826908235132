/**
 * Bundles the scripts and stylesheets that templates name into frontend/static/dist.
 *
 *     node tools/build.mjs [--check] [FRONTEND]
 *
 * With --check it writes nothing, and fails if dist is not what the sources give.
 */

import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { build } from "esbuild";

/**
 * Left alone, esbuild makes a chunk for each set of entries that shares a module, and a race needs
 * dozens. Here each line is one chunk: the shared modules that match, and what they import that no
 * earlier line took. The rest are a chunk for each folder. An entry that needs part of a chunk runs
 * it all, so importing a shared module must not change the page.
 */
const CHUNKS = [
  /^js\/(site\/(?!chart)|words\/|results\/)/,
  /^js\/(board\/|rules\/|table\/|coach\/plugin)/,
  /^js\/(contests\/(clock|feed|intent|parts|standings-table)|daily\/(countdown|leaderboard|place))/,
  /^js\/contests\/lanes/,
  /^js\/(sync\/|contests\/follow-result)/,
  /^js\/coach\/(jobs|winnable)/,
];

const { values, positionals } = parseArgs({
  options: { check: { type: "boolean" } },
  allowPositionals: true,
});
const FRONTEND = resolve(positionals[0] ?? fileURLToPath(new URL("../frontend", import.meta.url)));
const STATIC = join(FRONTEND, "static");
const DIST = join(STATIC, "dist");

/** @type {import("esbuild").BuildOptions} */
const OPTIONS = {
  absWorkingDir: STATIC,
  outdir: "dist",
  bundle: true,
  minify: true,
  charset: "utf8",
  format: "esm",
  // The oldest browsers that base.html accepts.
  target: ["safari16.4", "ios16.4", "chrome111", "firefox128"],
  loader: { ".svg": "dataurl" },
  metafile: true,
  write: false,
  logLevel: "warning",
};

const filesUnder = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

const staticName = (path) => relative(STATIC, path).replaceAll(sep, "/");

/** The files that templates give to a tag, such as `{% module "js/pages/app.js" %}`. */
function namedBy(tag) {
  const templates = filesUnder(join(FRONTEND, "templates")).map((path) => readFileSync(path));
  const uses = templates.join("").matchAll(new RegExp(`{% ${tag} "([^"]+)"`, "g"));
  return [...new Set([...uses].map(([, name]) => name))].sort();
}

/** `names`, and all that they import at once, in a metafile's inputs or outputs. */
function withImports(names, files) {
  const found = new Set(names);
  for (const name of found) {
    for (const { path, kind } of files[name].imports) {
      if (kind === "import-statement") found.add(path);
    }
  }
  return [...found];
}

/** A plugin that puts a module in front of each entry, which imports the rest of its chunks. */
function wholeChunks(pages, entries, sources) {
  const reached = entries.flatMap((entry) => withImports([entry], sources));
  // What no page needs at once stays out of every chunk, so that it is loaded on demand.
  const shared = withImports(pages, sources)
    .filter((name) => reached.indexOf(name) !== reached.lastIndexOf(name))
    .sort();

  const chunks = new Map();
  for (const pattern of CHUNKS) {
    const matches = shared.filter((name) => pattern.test(name));
    for (const name of withImports(matches, sources)) chunks.set(name, chunkOf(name, pattern));
  }

  function chunkOf(name, otherwise = dirname(name)) {
    return chunks.get(name) ?? otherwise;
  }

  function wrapper(entry) {
    const needed = new Set(withImports([entry], sources).filter((name) => shared.includes(name)));
    for (const name of needed) {
      const chunk = shared.filter((other) => chunkOf(other) === chunkOf(name));
      for (const other of withImports(chunk, sources)) needed.add(other);
    }
    const imports = shared.filter((name) => needed.has(name)).map((name) => `import "./${name}";`);
    return `${imports.join("")}export * from "./${entry}";`;
  }

  return {
    name: "whole-chunks",
    setup({ onResolve, onLoad }) {
      onResolve({ filter: /\.js$/ }, ({ kind, path, resolveDir }) =>
        kind === "import-statement"
          ? undefined
          : { namespace: "entry", path: staticName(resolve(resolveDir, path)) },
      );
      onLoad({ filter: /./, namespace: "entry" }, ({ path }) => ({
        contents: wrapper(path),
        resolveDir: STATIC,
      }));
    },
  };
}

/** One build for all pages, so that a module is in one file and runs once however it is reached. */
async function bundleScripts() {
  const pages = namedBy("module");
  const { inputs } = (await build({ ...OPTIONS, entryPoints: pages })).metafile;
  const lazy = Object.values(inputs)
    .flatMap(({ imports }) => imports)
    .filter(({ kind }) => kind === "dynamic-import")
    .map(({ path }) => path);
  const entries = [...new Set([...pages, ...lazy])].sort();
  const bundleOf = (name) => name.replace(/^js\//, "dist/");
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    // js/a/b.js becomes dist/a/b.js. Chunks are as deep, so "../../" is the static root in all.
    entryPoints: entries.map((name) => ({
      in: name,
      out: name.slice("js/".length, -".js".length),
    })),
    chunkNames: "chunks/[hash]",
    splitting: true,
    plugins: [wholeChunks(pages, entries, inputs)],
  });
  const manifest = Object.fromEntries(
    pages.map((name) => [name, withImports([bundleOf(name)], metafile.outputs)]),
  );
  const text = `${JSON.stringify(manifest, null, 2)}\n`;
  return [...outputFiles, { path: join(DIST, "manifest.json"), text }];
}

async function bundleStylesheets() {
  const options = { ...OPTIONS, entryPoints: namedBy("stylesheet"), outbase: "." };
  return (await build(options)).outputFiles;
}

const files = [...(await bundleScripts()), ...(await bundleStylesheets())];
if (values.check) {
  const isCurrent = ({ path, text }) => existsSync(path) && readFileSync(path, "utf8") === text;
  if (!files.every(isCurrent) || filesUnder(DIST).length !== files.length) {
    console.error("frontend/static/dist is out of date. Run `npm run build`, and commit it.");
    process.exitCode = 1;
  }
} else {
  rmSync(DIST, { recursive: true, force: true });
  for (const { path, text } of files) {
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, text);
  }
}

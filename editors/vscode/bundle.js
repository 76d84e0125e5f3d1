// Bundles the extension into dist/, beside the licence of every package that it is made from.
const fs = require("node:fs");
const path = require("node:path");
const esbuild = require("esbuild");
const { packages } = require("./package-lock.json");

const LICENCE_FILE = /^(licen[cs]e|copying|notice|third.?party)/i;

function licenceFiles(folder) {
  const names = fs.readdirSync(folder).filter((name) => LICENCE_FILE.test(name));
  if (names.length === 0) throw new Error(`${folder} is bundled, but has no licence file`);
  return names.sort().map((name) => path.join(folder, name));
}

function notice(folder, files) {
  const { name, version, license } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  const texts = files.map((file) => fs.readFileSync(file, "utf8").replaceAll("\r\n", "\n").trim());
  return [`===== ${name} ${version} (${license}) =====`, ...texts].join("\n\n");
}

esbuild.buildSync({
  entryPoints: ["extension.js"],
  outfile: "dist/extension.js",
  bundle: true,
  minify: true,
  platform: "node",
  external: ["vscode"],
});

// esbuild's own list of inputs would miss some: minimatch comes with its dependencies built in.
const bundled = Object.keys(packages).filter((folder) => folder && !packages[folder].dev);
const notices = [
  notice(".", ["../../LICENSE"]),
  ...bundled.map((folder) => notice(folder, licenceFiles(folder))),
];
fs.writeFileSync("dist/LICENSES.txt", `${notices.join("\n\n")}\n`);

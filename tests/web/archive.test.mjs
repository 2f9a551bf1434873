// The packed archive, installed outside the checkout, runs the manual's code.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { openBrowser, readPng, root } from "./browser.mjs";

const project = mkdtempSync(join(tmpdir(), "afterglow-"));
after(() => rmSync(project, { recursive: true }));
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8" });
const save = (name, text) => writeFileSync(join(project, name), text);

save("package.json", '{"type": "module"}');
const archive = readdirSync(`${root}build-web`).find((name) => /^afterglow-[\d.]+\.tgz$/.test(name));
run("npm", "install", "--offline", "--no-audit", "--no-fund", `${root}build-web/${archive}`);

const blocks = [...readFileSync(`${root}docs/browser.md`, "utf8").matchAll(/^```js\n(.*?)^```$/gms)].map(([, code]) => code);
const usesThree = (code) => code.includes("afterglow/three");
const plainCode = `
    const [canvas, image, overlay] = [0, 1, 2].map(() => document.body.appendChild(document.createElement("canvas")));
    image.getContext("2d")?.fillRect(0, 0, 100, 100);
    ${blocks.filter((code) => !usesThree(code)).join("")}
    export const files: Blob[] = [png, poster, all];`;
const threeCode = `
    import * as THREE from "three";
    const renderer = new THREE.WebGLRenderer();
    const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.BoxGeometry(), new THREE.MeshNormalMaterial()));
    const camera = new THREE.PerspectiveCamera(50, 2);
    camera.position.z = 3;
    ${blocks.filter(usesThree).join("")}
    await new Promise(requestAnimationFrame).then(() => new Promise(requestAnimationFrame));
    renderer.setAnimationLoop(null);
    export const files: Blob[] = [await pass.glow.screenshot()];`;

save("index.html", `<!doctype html><link rel="icon" href="data:,">
    <script type="importmap">{"imports": {"afterglow": "/app/node_modules/afterglow/index.js"}}</script><body>`);
const withPage = await openBrowser({ "/app/": project });

async function filesOf(name, code, bundle) {
    save(`${name}.ts`, code);
    run(`${root}node_modules/.bin/tsc`, "--noEmit", "--strict", "--target", "es2022", "--module", "nodenext", `${name}.ts`);
    await build({ entryPoints: [join(project, `${name}.ts`)], bundle, splitting: bundle, format: "esm", outdir: join(project, name) });
    for (const module of bundle ? ["core.wasm", "importer.wasm"] : []) {
        cpSync(join(project, "node_modules/afterglow", module), join(project, name, module));
    }
    const files = await withPage("/app/", (page) => page.evaluate(async (path) => {
        const { files } = await import(path);
        return Promise.all(files.map(async (file) => [...new Uint8Array(await file.arrayBuffer())]));
    }, `/app/${name}/${name}.js`));
    return files.map(readPng);
}

const colorsOf = ({ data }) => new Set(new Uint32Array(Uint8Array.from(data).buffer)).size;

for (const [name, bundle] of [["plain", false], ["bundled", true]]) {
    test(`without three.js, ${name}`, async () => {
        assert.deepEqual(readdirSync(join(project, "node_modules")).filter((entry) => entry[0] !== "."), ["afterglow"]);
        const files = await filesOf(name, plainCode, bundle);
        assert.deepEqual(files.map(({ width, height }) => [width, height]), [[300, 150], [2400, 1200], [300, 150]]);
        files.forEach((file) => assert.ok(colorsOf(file) > 1));
    });
}

test("a module that the bundler left behind is named", async () => {
    save("lost.js", 'export { Afterglow } from "afterglow";');
    await build({ entryPoints: [join(project, "lost.js")], bundle: true, format: "esm", outdir: join(project, "lost") });
    const message = await withPage("/app/", (page) => page.evaluate(async () => {
        // Emscripten also throws its own error, which nothing can catch.
        window.onunhandledrejection = (event) => event.preventDefault();
        const { Afterglow } = await import("/app/lost/lost.js");
        return Afterglow.create(document.createElement("canvas")).catch(String);
    }));
    assert.match(message, /^AfterglowError: .*\/app\/lost\/core\.wasm did not load/);
});

test("with three.js", async () => {
    mkdirSync(join(project, "node_modules/@types"));
    run("ln", "-s", `${root}node_modules/three`, "node_modules/three");
    run("ln", "-s", `${root}node_modules/@types/three`, "node_modules/@types/three");
    const [file] = await filesOf("three", threeCode, true);
    assert.ok(colorsOf(file) > 1);
});

// Times jobs of pmndrs/postprocessing in Chromium, and prints "JOB MILLISECONDS" for each.
//
//   xvfb-run -a node run.mjs FOLDER WIDTH HEIGHT JOB...
//
// FOLDER holds node_modules, and the picture as raw floats, top row first: color.f32 (linear RGBA)
// and depth.f32. The last frame of each job is left there as JOB.png.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { json } from "node:stream/consumers";

const [folder, width, height, ...jobs] = process.argv.slice(2);

const files = new Map([
    ["/page.mjs", new URL("page.mjs", import.meta.url)],
    ["/jobs.mjs", new URL("jobs.mjs", import.meta.url)],
    ["/passes.mjs", new URL("passes.mjs", import.meta.url)],
    ["/n8ao.js", join(folder, "node_modules/n8ao/dist/N8AO.js")],
    ["/three.js", join(folder, "node_modules/three/build/three.module.js")],
    ["/three.core.js", join(folder, "node_modules/three/build/three.core.js")],
    ["/postprocessing.js", join(folder, "node_modules/postprocessing/build/index.js")],
    ["/color", join(folder, "color.f32")],
    ["/depth", join(folder, "depth.f32")],
]);

const addons = join(folder, "node_modules/three/examples/jsm");
for (const name of await readdir(addons, { recursive: true }))
    files.set(`/addons/${name}`, join(addons, name));

const page = `<!doctype html>
<script type="importmap">
{"imports": {"three": "/three.js", "three/examples/jsm/": "/addons/",
             "postprocessing": "/postprocessing.js", "n8ao": "/n8ao.js"}}
</script>
<script type="module">
const report = (body) => fetch("/report", { method: "POST", body: JSON.stringify(body) });
import("/page.mjs")
    .then((page) => page.measure(${JSON.stringify({ width: +width, height: +height, jobs })}))
    .then((results) => report({ results }), (error) => report({ error: String(error) }));
</script>`;

async function respond(request, response) {
    if (request.url === "/") {
        response.setHeader("Content-Type", "text/html");
        response.write(page);
    } else if (request.url === "/report") {
        server.emit("report", await json(request));
    } else if (files.has(request.url)) {
        response.setHeader("Content-Type", "text/javascript");
        response.write(await readFile(files.get(request.url)));
    } else {
        response.statusCode = 404;
    }
    response.end();
}

const server = createServer((request, response) =>
    respond(request, response).catch((error) => server.emit("report", { error: error.message })),
);
await once(server.listen(0, "127.0.0.1"), "listening");

const profile = await mkdtemp(join(tmpdir(), "afterglow-bench-"));
const browser = spawn("chromium", [
    // The system's own GL driver, as Afterglow uses.
    "--use-gl=angle", "--use-angle=gl", "--ignore-gpu-blocklist", "--disable-gpu-watchdog",
    // Nothing but this page.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--disable-quic", "--no-first-run", `--user-data-dir=${profile}`,
    ...(process.getuid() === 0 ? ["--no-sandbox"] : []),
    `--app=http://127.0.0.1:${server.address().port}/`,
], { stdio: "ignore" });

const ended = once(browser, "exit").then(
    () => ({ error: "Chromium ended early" }),
    (error) => ({ error: error.message }),
);
const { results = [], error } = await Promise.race([
    once(server, "report").then(([report]) => report),
    ended,
]);
browser.kill();
await ended;
server.close();
await rm(profile, { recursive: true, force: true, maxRetries: 10 });

for (const { job, milliseconds, png } of results) {
    await writeFile(join(folder, `${job}.png`), png, "base64");
    console.log(job, milliseconds.toFixed(2));
}
if (error) {
    console.error(`pmndrs/postprocessing: ${error}`);
    process.exitCode = 1;
}

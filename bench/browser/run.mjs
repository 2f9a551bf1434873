// Times the npm package against pmndrs/postprocessing in one page, on each of Chromium's two drivers.
//
//   xvfb-run -a node run.mjs NODE_MODULES [WIDTHxHEIGHT [PHOTOGRAPH]]
import { basename, dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { serve } from "../../web/serve.mjs";
import { launchChromium } from "../../tests/web/launch.mjs";

const [modules, size = "1920x1080", photograph = "/usr/share/backgrounds/mate/nature/Garden.jpg"] = process.argv.slice(2);
const [width, height] = size.split("x").map(Number);
const { server, url } = await serve({
    "/modules/": modules,
    "/photograph/": dirname(photograph),
    "/": fileURLToPath(new URL("../..", import.meta.url)),
});

console.log(`| In a page at ${size} | Driver | Afterglow, ms | pmndrs, ms | Times as fast | Main thread, ms | pmndrs's, ms |`);
console.log("| --- | --- | --: | --: | --: | --: | --: |");
for (const angle of ["gl", "swiftshader"]) {
    const browser = await launchChromium(angle);
    const page = await browser.newPage();
    await page.goto(`${url}/bench/browser/page.html`);
    const { driver, rows } = await page.evaluate(
        async (...args) => (await import("./page.mjs")).measure(...args), width, height, `/photograph/${basename(photograph)}`,
    );
    await browser.close();
    for (const { name, ours, theirs } of rows) {
        const figures = [ours.frame, theirs.frame, theirs.frame / ours.frame, ours.mainThread, theirs.mainThread];
        console.log(`| ${name} | ${driver} | ${figures.map((figure) => figure.toFixed(2)).join(" | ")} |`);
    }
}
server.close();

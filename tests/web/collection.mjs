// node collection.mjs FOLDER: draws each of other people's ISF files in Chromium, and prints a line
// for each that fails or is flat.
import { readdirSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { serve } from "../../web/serve.mjs";
import { launchChromium } from "./launch.mjs";

const folder = process.argv[2];
const root = fileURLToPath(new URL("../..", import.meta.url));
const { server, url } = await serve({ "/files/": folder, "/build/": `${root}build-web`, "/tests/": `${root}tests/web` });
const browser = await launchChromium("swiftshader");
const page = await browser.newPage();
const faults = [];
page.on("console", (message) => /INVALID_/.test(message.text()) && faults.push(message.text()));
await page.goto(`${url}/tests/blank.html`);

const names = readdirSync(folder).filter((name) => /\.(fs|vs|png|jpe?g)$/.test(name));
await page.evaluate(async (files) => {
    const { Afterglow, newCanvas, paint, ramp } = await import("/tests/page.mjs");
    window.glow = await Afterglow.create(newCanvas(96, 54));
    window.picture = await createImageBitmap(paint(96, 54, ramp));
    for (const name of files) {
        await window.glow.addFile(name, await (await fetch(`/files/${encodeURIComponent(name)}`)).blob());
    }
}, names);

async function draw(name) {
    const { glow, picture } = window;
    const sound = { samples: Float32Array.from({ length: 4096 }, (_, i) => Math.sin(i * i / 9000)), rate: 48000 };
    glow.look = "";
    glow.add(name);
    for (const time of [0, 0.03, 0.06, 2.5, 2.53]) {
        glow.render(picture, { time, sound });
    }
    return new Set(new Uint32Array((await glow.read()).data.buffer)).size > 1;
}

const counts = { drawn: 0, flat: 0, failed: 0 };
for (const name of names.filter((file) => file.endsWith(".fs"))) {
    const varied = await page.evaluate(draw, name).catch((error) => faults.push(error.message));
    const verdict = faults.length ? "failed" : varied ? "drawn" : "flat";
    counts[verdict]++;
    if (verdict !== "drawn") {
        console.log(`${verdict}: ${name} ${faults.splice(0).join(" ")}`);
    }
}
console.log(counts);
await browser.close();
server.close();
process.exitCode = counts.failed > 0 ? 1 : 0;

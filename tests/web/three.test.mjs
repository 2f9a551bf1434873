// The three.js pass, against three.js's own picture of the same scene.
import assert from "node:assert/strict";
import { test } from "node:test";
import { openBrowser, readPng, shareDiffering } from "./browser.mjs";

const withPage = await openBrowser();

// Runs in the page: a textured, tilted card in front of a wall, seen from above and to one side.
async function setUp(options) {
    const THREE = await import("three");
    const helpers = await import("/tests/page.mjs");
    const { AfterglowPass } = await import("afterglow/three");
    const renderer = new THREE.WebGLRenderer({ canvas: helpers.newCanvas(97, 61), ...options });
    const scene = new THREE.Scene();
    scene.background = new THREE.Color(0x203050);
    const map = new THREE.DataTexture(helpers.paint(16, 16, helpers.ramp).data, 16, 16);
    Object.assign(map, { colorSpace: THREE.SRGBColorSpace, needsUpdate: true, magFilter: THREE.LinearFilter });
    const card = new THREE.Mesh(new THREE.PlaneGeometry(2, 2), new THREE.MeshBasicMaterial({ map }));
    card.rotation.z = 0.3;
    scene.add(card);
    const camera = new THREE.PerspectiveCamera(50, 97 / 61, 0.1, 100);
    camera.position.set(0, 3, 4);
    camera.lookAt(0, 0, 0);
    const pass = await AfterglowPass.create(renderer, scene, camera);
    const onCanvas = () => {
        const copy = new OffscreenCanvas(renderer.domElement.width, renderer.domElement.height).getContext("2d");
        copy.drawImage(renderer.domElement, 0, 0);
        return helpers.pixelsOf(copy.getImageData(0, 0, copy.canvas.width, copy.canvas.height));
    };
    const plain = () => renderer.render(scene, camera) ?? onCanvas();
    window.stage = { ...helpers, renderer, camera, pass, onCanvas, plain };
}

const inStage = (options, body) => withPage("/tests/blank.html", async (page) => {
    await page.evaluate(setUp, options);
    return page.evaluate(`(${body})(window.stage)`);
});

function rms(a, b) {
    return Math.sqrt(a.data.reduce((sum, code, i) => sum + (code - b.data[i]) ** 2, 0) / a.data.length);
}

for (const logarithmicDepthBuffer of [false, true]) {
    test(`an empty look is three.js's own picture, with depth that is ${logarithmicDepthBuffer ? "logarithmic" : "plain"}`, async () => {
        const got = await inStage({ logarithmicDepthBuffer }, async ({ renderer, pass, onCanvas, plain, bytesOf }) => {
            const before = plain();
            pass.render();
            const shown = onCanvas();
            const picks = [await pass.glow.pick(48, 30), await pass.glow.pick(0, 0)].map(({ distance }) => String(distance));
            const poster = await bytesOf(await pass.glow.export({ width: 291, tile: 128 }));
            const after = plain();
            renderer.setSize(291, 183);
            return { before, shown, after, picks, poster, large: plain() };
        });
        assert.equal(shareDiffering(got.before, got.shown, 1), 0);
        assert.equal(shareDiffering(got.before, got.after, 0), 0);
        assert.ok(Math.abs(got.picks[0] - 5) < 0.01, got.picks[0]);
        assert.equal(got.picks[1], "Infinity");
        // An edge may pass through a pixel's centre, and fall either way in a tile.
        assert.ok(shareDiffering(got.large, readPng(got.poster), 2) < 0.001);
    });
}

test("taa converges on the supersampled scene, and motion-blur follows the camera", async () => {
    const got = await inStage({}, async ({ camera, pass, onCanvas, plain, bytesOf }) => {
        const aliased = plain();
        pass.render();
        const truth = await bytesOf(await pass.glow.export({ supersample: 6 }));
        pass.glow.look = "ssao\ntaa\nmotion-blur";
        for (let frame = 0; frame < 24; frame++) {
            pass.render({ time: frame / 60 });
        }
        const still = onCanvas();
        const screenshot = await bytesOf(await pass.glow.screenshot());
        pass.glow.look = "motion-blur shutter=1";
        pass.render({ time: 1 });
        camera.rotateY(0.15);
        pass.render({ time: 1 + 1 / 60 });
        return { aliased, truth, still, screenshot, moving: onCanvas(), sharp: plain() };
    });
    const truth = readPng(got.truth);
    assert.ok(rms(got.still, truth) < 0.5 * rms(got.aliased, truth), `${rms(got.still, truth)} against ${rms(got.aliased, truth)}`);
    assert.equal(shareDiffering(got.still, readPng(got.screenshot), 1), 0);
    const steepest = ({ data }) => Math.max(...Array.from({ length: 96 }, (_, x) => Math.abs(data[(30 * 97 + x) * 4 + 1] - data[(30 * 97 + x + 1) * 4 + 1])));
    assert.ok(steepest(got.moving) < 0.5 * steepest(got.sharp), `${steepest(got.moving)} against ${steepest(got.sharp)}`);
});

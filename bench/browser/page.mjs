// Runs in the browser. Both libraries share a context, and draw from the same half-float texture to
// the canvas. They take turns, so that a change in the machine's speed affects both.
import { Afterglow } from "afterglow";
import { EffectPass } from "postprocessing";
import * as THREE from "three";
import { jobs } from "../pmndrs/jobs.mjs";

const looks = {
    "bloom": "bloom",
    "stack": "bloom\ntonemap\ngrade saturation=1.2\nvignette\ngrain",
    "tonemap": "tonemap",
    "fxaa": "fxaa",
    "smaa": "smaa",
};
const WARM_FRAMES = 2;
const TIMED_FRAMES = 7;
// The page's clock counts in steps of 0.1 ms, so the main thread is timed over many small frames.
const SMALL_FRAMES = 40;

async function drawPhotograph(renderer, path, width, height) {
    const scene = new THREE.Scene();
    scene.background = await new THREE.TextureLoader().loadAsync(path);
    scene.background.colorSpace = THREE.SRGBColorSpace;
    const input = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType, depthBuffer: false });
    renderer.setSize(width, height);
    renderer.setRenderTarget(input);
    renderer.render(scene, new THREE.Camera());
    return input;
}

/** For each library, the best time until the calls have returned and until the pixels can be read. */
function bestTimes(renderer, draws, frames) {
    const gl = renderer.getContext();
    const best = draws.map(() => ({ returned: Infinity, finished: Infinity }));
    for (let round = -WARM_FRAMES; round < TIMED_FRAMES; round++) {
        draws.forEach((draw, index) => {
            let returned = 0;
            const start = performance.now();
            for (let frame = 0; frame < frames; frame++) {
                const before = performance.now();
                draw();
                returned += performance.now() - before;
                gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
            }
            if (round >= 0) {
                best[index].finished = Math.min(best[index].finished, (performance.now() - start) / frames);
                best[index].returned = Math.min(best[index].returned, returned / frames);
            }
            // Afterglow was told that it need not restore the state.
            for (let unit = 0; unit < renderer.capabilities.maxTextures; unit++) {
                gl.bindSampler(unit, null);
            }
            renderer.resetState();
        });
    }
    if (gl.getError() !== gl.NO_ERROR) {
        throw new Error("a GL call failed");
    }
    return best;
}

async function timeJob(job, renderer, glow, path, width, height, frames) {
    const input = await drawPhotograph(renderer, path, width, height);
    const pass = new EffectPass(new THREE.Camera(), ...jobs[job]());
    pass.renderToScreen = true;
    pass.setSize(width, height);
    pass.initialize(renderer, true, THREE.HalfFloatType);
    const source = { texture: renderer.properties.get(input.texture).__webglTexture, width, height, format: "rgba16f" };
    glow.look = looks[job];
    const times = bestTimes(renderer, [() => glow.render(source), () => pass.render(renderer, input, null, 1 / 60)], frames);
    input.dispose();
    return times;
}

export async function measure(width, height, path) {
    const renderer = new THREE.WebGLRenderer({ depth: false, stencil: false });
    renderer.autoClear = false;
    const gl = renderer.getContext();
    const fullName = gl.getParameter(gl.getExtension("WEBGL_debug_renderer_info").UNMASKED_RENDERER_WEBGL);
    const driver = /SwiftShader|llvmpipe/.exec(fullName)?.[0] ?? fullName;
    const glow = await Afterglow.create(gl, { exclusive: true });
    renderer.resetState();
    const rows = [];
    for (const name of Object.keys(looks)) {
        const whole = await timeJob(name, renderer, glow, path, width, height, 1);
        const small = await timeJob(name, renderer, glow, path, 160, 90, SMALL_FRAMES);
        const [ours, theirs] = [0, 1].map((index) => ({ frame: whole[index].finished, mainThread: small[index].returned }));
        rows.push({ name, ours, theirs });
    }
    return { driver, rows };
}

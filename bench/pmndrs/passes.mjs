// Peers that are whole passes: n8ao, and those of three.js. Each is given depth and normals for free.
import * as THREE from "three";
import { N8AOPostPass } from "n8ao";
import { GTAOPass } from "three/examples/jsm/postprocessing/GTAOPass.js";
import { OutputPass } from "three/examples/jsm/postprocessing/OutputPass.js";
import { SSRPass } from "three/examples/jsm/postprocessing/SSRPass.js";

function n8ao({ camera, width, height, input }, quality, settings) {
    const pass = new N8AOPostPass(new THREE.Scene(), camera, width, height);
    pass.setQualityMode(quality);
    Object.assign(pass.configuration, { intensity: 2, ...settings });
    pass.setDepthTexture(input.depthTexture);
    pass.renderToScreen = true;
    return {
        render: (renderer) => pass.render(renderer, input, null),
        dispose() {
            pass.setDepthTexture(null); // or it would free that too
            pass.dispose();
        },
    };
}

// A pass of three.js leaves linear light, which an OutputPass then encodes.
function withOutput(pass, { width, height }) {
    const linear = new THREE.WebGLRenderTarget(width, height, { type: THREE.HalfFloatType });
    const output = new OutputPass();
    output.renderToScreen = true;
    return {
        render(renderer, input) {
            pass.render(renderer, linear, input);
            output.render(renderer, null, linear);
        },
        dispose: () => [pass, output, linear].forEach((part) => part.dispose()),
    };
}

function gtao(scene, settings) {
    const pass = new GTAOPass(new THREE.Scene(), scene.camera, scene.width, scene.height);
    pass.setGBuffer(scene.input.depthTexture, scene.fineNormals);
    pass.updateGtaoMaterial(settings);
    return withOutput(pass, scene);
}

// It would clear its own target and draw the scene there. Here that target holds the picture already.
function ssr(scene, renderer) {
    const { camera, width, height, input } = scene;
    const pass = new SSRPass({ renderer, scene: new THREE.Scene(), camera, width, height });
    Object.assign(pass, { opacity: 1, blur: false, fresnel: false, distanceAttenuation: false });
    pass.ssrMaterial.uniforms.tDiffuse.value = input.texture;
    pass.ssrMaterial.uniforms.tDepth.value = input.depthTexture;
    pass.ssrMaterial.uniforms.tNormal.value = scene.fineNormals;
    pass._renderOverride = () => {};
    const undrawn = Object.assign(Object.create(renderer), { clear() {} });
    return withOutput({
        render(_, linear) {
            const own = pass.beautyRenderTarget;
            pass.beautyRenderTarget = input;
            pass.render(undrawn, linear);
            pass.beautyRenderTarget = own;
        },
        dispose: () => pass.dispose(),
    }, scene);
}

// The radii and falloffs are those with the least error against occlusion within 1 unit.
export const passes = {
    "n8ao": (scene) => n8ao(scene, "Medium", { aoRadius: 1.2, distanceFalloff: 2 }),
    "n8ao-half": (scene) => n8ao(scene, "Performance", { aoRadius: 1.2, distanceFalloff: 2, halfRes: true }),
    "GTAOPass": (scene) => gtao(scene, { radius: 2, thickness: 1.5 }),
    "SSRPass": ssr,
};

// What pmndrs/postprocessing runs for each of the benchmark's rows.
import * as THREE from "three";
import * as P from "postprocessing";

const bloom = () => new P.BloomEffect({ mipmapBlur: true, luminanceThreshold: 0.7 });
const tonemap = (mode) => new P.ToneMappingEffect({ mode });
const aces = () => tonemap(P.ToneMappingMode.ACES_FILMIC);
const saturation = () => new P.HueSaturationEffect({ saturation: 0.2 });
const vignette = () => new P.VignetteEffect();
const noise = () => new P.NoiseEffect({ premultiply: true });

// It outlines chosen meshes by drawing them again, so it gets the cheapest scene: one box.
function outline({ camera }) {
    const box = new THREE.Mesh(new THREE.BoxGeometry());
    box.position.z = -5;
    const effect = new P.OutlineEffect(new THREE.Scene().add(box), camera, { resolutionScale: 1 });
    effect.selection.add(box);
    return effect;
}

function godRays({ camera }) {
    const sun = new THREE.Mesh(new THREE.SphereGeometry(4), new THREE.MeshBasicMaterial());
    sun.position.set(10, 20, -60);
    return new P.GodRaysEffect(camera, sun);
}

// It does nothing until its lookup images have loaded.
const smaa = new P.SMAAEffect({ preset: P.SMAAPreset.HIGH });
await new Promise((resolve) => smaa.addEventListener("load", resolve));

export const jobs = {
    "bloom": () => [bloom()],
    "stack": () => [bloom(), aces(), saturation(), vignette(), noise()],
    "fxaa": () => [new P.FXAAEffect()],
    "smaa": () => [smaa],
    "auto-exposure": () => [tonemap(P.ToneMappingMode.REINHARD2_ADAPTIVE)],
    "depth-of-field": ({ camera }) => [
        new P.DepthOfFieldEffect(camera, { focusDistance: 5, focusRange: 5, bokehScale: 8 }),
    ],
    "ssao": ({ camera, normals }) => [
        new P.SSAOEffect(camera, normals, { radius: 0.08, resolutionScale: 0.5 }),
    ],
    "god-rays": (scene) => [godRays(scene)],
    "outline": (scene) => [outline(scene)],
    "tonemap": () => [aces()],
    "tonemap-agx": () => [tonemap(P.ToneMappingMode.AGX)],
    "grade": () => [saturation(), new P.BrightnessContrastEffect({ contrast: 0.1 })],
    "lut": () => [
        new P.LUT3DEffect(P.LookupTexture.createNeutral(33), { tetrahedralInterpolation: true }),
    ],
    "vignette": () => [vignette()],
    "grain": () => [noise()],
    "chromatic-aberration": () => [
        new P.ChromaticAberrationEffect({ radialModulation: true, modulationOffset: 0 }),
    ],
    "lens-distortion": () => [
        new P.LensDistortionEffect({
            distortion: new THREE.Vector2(0.1, 0.1),
            principalPoint: new THREE.Vector2(),
            focalLength: new THREE.Vector2(1, 1),
        }),
    ],
    "pixelate": () => [new P.PixelationEffect(12)],
};

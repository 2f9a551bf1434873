export { Afterglow, type ExportOptions, type Pass, type Picked, type Probe, type Rect } from "./afterglow.js";
export { composite, type Layer } from "./composite.js";
export type { Effect, EffectDefinition, EffectType, Param, Value } from "./effects.js";
export type { FileOptions } from "./encode.js";
export { AfterglowError, type Sharing } from "./engine.js";
export type { FileData } from "./files.js";
export type { Camera, FrameOptions, Scene, SceneView, Source, Target } from "./frame.js";
export type { Encoding, Format, Image, Texture } from "./textures.js";

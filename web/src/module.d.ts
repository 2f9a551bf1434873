// What Emscripten makes of web/binding. Addresses, strings and booleans all pass as numbers.

type Address = number;
type Status = number;
type Flag = boolean | number;

export interface Calls {
    _malloc(size: number): Address;
    _free(memory: Address): void;
    _web_open(): Status;
    _web_error(): Address;
    _web_create_renderer(exclusive: Flag): Status;
    _web_destroy_renderer(lost: Flag): void;

    _web_look_parse(text: Address): Status;
    _web_look_text(): Address;
    _web_look_add(name: Address): Status;
    _web_effect_count(): number;
    _web_effect_type(index: number): Address;
    _web_effect_enabled(index: number): Flag;
    _web_effect_enable(index: number, enabled: Flag): void;
    _web_effect_set(index: number, key: Address, text: Address): Status;
    _web_effect_get(index: number, key: Address): Address;
    /** Only the importer has it. */
    _web_effect_notes?(index: number): Address;
    _web_built_in_type(index: number): Address;
    _web_type_text(type: Address, summary: Flag): Address;
    _web_param(type: Address, index: number): Address;
    _web_find_param(type: Address, key: Address): Address;
    _web_param_text(param: Address, field: number): Address;
    _web_param_number(param: Address, field: number): number;
    _web_param_choice(param: Address, index: number): Address;
    _web_define(
        name: Address, summary: Address, source: Address, kind: number,
        reachPixels: number, reachFraction: number, uses: number, paramCount: number,
    ): Status;
    _web_define_param(
        index: number, name: Address, type: number, initial: Address,
        min: number, max: number, meaning: Address, choices: Address,
    ): void;
    _web_name_texture(name: Address, texture: Address): Status;

    _web_texture(name: number, width: number, height: number, format: number, encoding: number): Address;
    _web_source(isDrawn: Flag, samples: number, stencil: Flag, fit: number, near: number, far: number): void;
    _web_source_layer(content: number, texture: Address): void;
    _web_source_camera(matrices: Address, aspect: number, far: number, logDepth: number): void;
    _web_keys(): Address;
    _web_advance(
        width: number, height: number, pixelRatio: number, time: number, frame: number, duration: number,
        samples: Address, sampleCount: number, rate: number, mouseX: number, mouseY: number, mouseDown: Flag,
    ): void;
    _web_draw(framebuffer: number, format: number, encoding: number, premultiplied: Flag, showPass: number): Status;
    _web_list_passes(): number;
    _web_pass_text(index: number, format: Flag): Address;
    _web_pass_side(index: number, height: Flag): number;

    _web_create_reader(): Address;
    _web_destroy_reader(reader: Address): void;
    _web_read(
        reader: Address, content: number, encoding: number, x: number, y: number, width: number, height: number,
    ): Status;
    _web_export(
        reader: Address, encoding: number, width: number, height: number, supersample: number, tile: number,
    ): Status;
    _web_tile_has_arrived(reader: Address): Flag;
    _web_take_tile(reader: Address): Address;
    _web_start_probe(visibility: number): Address;
    _web_finish_probe(probe: Address): number;
}

/** What the engine calls while it works. */
export interface Callbacks {
    draw(framebuffer: number, width: number, height: number, projection: Float32Array, attachments: number): boolean;
    expectTile(x: number, y: number): void;
    takeTile(): void;
}

export interface Module extends Calls, Callbacks {
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAP32: Int32Array;
    HEAPF32: Float32Array;
    UTF8ToString(text: Address): string;
    GL: {
        textures: (WebGLTexture | null)[];
        framebuffers: (WebGLFramebuffer | null)[];
        getNewId(table: unknown[]): number;
        registerContext(gl: WebGL2RenderingContext, attributes: { majorVersion: number }): number;
        makeContextCurrent(handle: number): void;
        deleteContext(handle: number): void;
    };
    /** Only the importer has it. */
    FS?: {
        mkdirTree(path: string): void;
        writeFile(path: string, data: Uint8Array): void;
        unlink(path: string): void;
        analyzePath(path: string): { exists: boolean };
    };
}

export default function createModule(options: { locateFile(): string }): Promise<Module>;

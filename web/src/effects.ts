// The look's effects, the tables that describe them, and the page's own.
import { AfterglowError, choose, type Engine } from "./engine.js";

// In the order of AgType and AgKind.
const paramTypes = [
    "", "float", "vec2", "vec3", "vec4", "int", "uint", "bool", "mat3", "mat4", "color", "length", "texture",
] as const;
const kinds = ["point", "warp", "pixel-warp", "gather", "history"] as const;
const inputs = ["depth", "normals", "ids", "velocity", "matrices"] as const;

/** As a look would have it: 0.8, [0.5, 0.5], "#e09a10", "1%", "aces", "0..8" or "(0.5 * bass)". */
export type Value = string | number | boolean | readonly number[];

export interface Param {
    name: string;
    type: Exclude<(typeof paramTypes)[number], "">;
    /** The default. */
    initial?: Value;
    /** The range, if the two differ. A length's is in percent of the height. */
    min?: number;
    max?: number;
    meaning?: string;
    /** Of an int: the names of its values. In a definition they count from 0. */
    choices?: readonly string[];
}

export interface EffectType {
    name: string;
    summary: string;
    /** The last is `mix`, which every effect has. */
    params: (Required<Param> & { initial: string })[];
}

/** An effect of your own. The manual's page on writing effects has the rules for its GLSL. */
export interface EffectDefinition {
    name: string;
    summary?: string;
    /** What it reads, which decides the function that it defines. The default is "point". */
    kind?: (typeof kinds)[number];
    glsl: string;
    params?: readonly Param[];
    /** How far a warp or a gather reads, in pixels or as "2%" of the height. The default is anywhere. */
    reach?: number | `${number}%`;
    uses?: readonly (typeof inputs)[number][];
}

/** One effect of the look. It lasts until the look is replaced, or it is removed. */
export interface Effect {
    readonly type: EffectType;
    /** For a shader file: a line for each thing that may keep it from looking as its author saw it. */
    readonly notes: string;
    enabled: boolean;
    get(key: string): string;
    set(key: string, value: Value): void;
    moveTo(index: number): void;
    remove(): void;
}

/** What follows the first address that is NULL is not looked at. */
function list(addressAt: (index: number) => number): number[] {
    const addresses: number[] = [];
    for (let address; (address = addressAt(addresses.length));) {
        addresses.push(address);
    }
    return addresses;
}

function describeType(engine: Engine, type: number): EffectType {
    const { c } = engine;
    const mix = engine.with("mix", (key) => c._web_find_param(type, key));
    const params = [...list((index) => c._web_param(type, index)).filter((param) => param !== mix), mix];
    return {
        name: engine.text(c._web_type_text(type, false)),
        summary: engine.text(c._web_type_text(type, true)),
        params: params.map((param) => ({
            name: engine.text(c._web_param_text(param, 0)),
            initial: engine.text(c._web_param_text(param, 1)),
            meaning: engine.text(c._web_param_text(param, 2)),
            type: paramTypes[c._web_param_number(param, 0)] as Param["type"],
            min: Number(c._web_param_number(param, 1).toPrecision(7)),
            max: Number(c._web_param_number(param, 2).toPrecision(7)),
            choices: list((index) => c._web_param_choice(param, index)).map((name) => engine.text(name)),
        })),
    };
}

/** @internal */
export function builtInTypes(engine: Engine): EffectType[] {
    return list((index) => engine.c._web_built_in_type(index)).map((type) => describeType(engine, type));
}

/** @internal */
export function define(engine: Engine, definition: EffectDefinition): void {
    const { name, summary = "", kind = "point", glsl, params = [], reach = 0, uses = [] } = definition;
    const types = params.map(({ type }) => choose(paramTypes, type, "a parameter's type"));
    engine.check(engine.c._web_define(
        engine.copy(name), engine.copy(summary), engine.copy(glsl), choose(kinds, kind, "the kind"),
        typeof reach === "number" ? reach : 0, typeof reach === "number" ? 0 : parseFloat(reach) / 100,
        uses.reduce((bits, input) => bits | 1 << choose(inputs, input, "an input"), 0), params.length,
    ));
    params.forEach(({ name: key, initial, min = 0, max = 0, meaning = "", choices }, index) => {
        // An AgChoice is a name and a value, and one with no name ends them.
        const table = choices?.flatMap((choice, value) => [engine.copy(choice), value]);
        engine.c._web_define_param(
            index, engine.copy(key), types[index] ?? 0, initial === undefined ? 0 : engine.copy(String(initial)),
            min, max, engine.copy(meaning), table?.length ? engine.copy(Int32Array.of(...table, 0, 0)) : 0,
        );
    });
}

interface Line {
    text: string;
    enabled: boolean;
    effect: Effect;
}

/**
 * The engine holds the look. Effects are moved and removed by editing its lines.
 * @internal
 */
export class Look {
    effects: readonly Effect[] = [];

    constructor(public engine: Engine) {}

    get text(): string {
        const address = this.engine.got(this.engine.c._web_look_text());
        const text = this.engine.text(address);
        this.engine.c._free(address);
        return text;
    }

    set text(text: string) {
        this.#parse(text);
        this.effects = Array.from({ length: this.engine.c._web_effect_count() }, () => this.#newEffect());
    }

    add(name: string): Effect {
        this.engine.check(this.engine.with(name, (address) => this.engine.c._web_look_add(address)));
        const effect = this.#newEffect();
        this.effects = [...this.effects, effect];
        return effect;
    }

    /** Reads the look again, for effects and files that have changed, or into another engine. */
    reload(engine = this.engine): void {
        const lines = this.#lines();
        const before = this.engine;
        this.engine = engine;
        try {
            this.#setLines(lines);
        } catch (error) {
            this.engine = before;
            throw error;
        }
    }

    #parse(text: string): void {
        this.engine.check(this.engine.with(text, (address) => this.engine.c._web_look_parse(address)));
    }

    #lines(): Line[] {
        const [, ...texts] = this.text.split("\n");
        return this.effects.map((effect, index) => {
            const text = texts[index] ?? "";
            return { text: effect.enabled ? text : text.slice("# ".length), enabled: effect.enabled, effect };
        });
    }

    #setLines(lines: Line[]): void {
        this.#parse(lines.map(({ text }) => text).join("\n"));
        this.effects = lines.map(({ effect }) => effect);
        for (const { effect, enabled } of lines) {
            effect.enabled = enabled;
        }
    }

    #newEffect(): Effect {
        const place = (): number => {
            const index = this.effects.indexOf(effect);
            if (index < 0) {
                throw new AfterglowError("the effect is no longer in the look");
            }
            return index;
        };
        const engine = (): Engine => this.engine;
        const moveTo = (index?: number): void => {
            const lines = this.#lines();
            const moved = lines.splice(place(), 1);
            this.#setLines(index === undefined ? lines : lines.toSpliced(Math.max(index, 0), 0, ...moved));
        };
        const effect: Effect = {
            get type() {
                return describeType(engine(), engine().c._web_effect_type(place()));
            },
            get notes() {
                return engine().text(engine().c._web_effect_notes?.(place()) ?? 0);
            },
            get enabled() {
                return Boolean(engine().c._web_effect_enabled(place()));
            },
            set enabled(enabled) {
                engine().c._web_effect_enable(place(), enabled);
            },
            get: (key) => engine().with(key, (name) => engine().text(engine().got(engine().c._web_effect_get(place(), name)))),
            set: (key, value) => {
                engine().check(engine().with(key, (name) =>
                    engine().with(String(value), (text) => engine().c._web_effect_set(place(), name, text))));
            },
            moveTo,
            remove: () => {
                moveTo();
            },
        };
        return effect;
    }
}

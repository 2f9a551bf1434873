// The list of effects, with controls that are built from each one's table of parameters.
import type { Effect, EffectType } from "afterglow";
import { element } from "./dom.js";

type Param = EffectType["params"][number];

export interface Actions {
    /** Runs a change of a value, and reports its failure. */
    change(edit: () => void | Promise<void>): Promise<void>;
    /** The same for a change of the list itself, after which this control gets the focus back. */
    rearrange(edit: () => void, effect: Effect, tool: string): void;
    addFile(file: File): Promise<void>;
}

let nextId = 0;

/** A length's range is in percent. Some ranges are far wider than what is used, so sliders are curved. */
function slider(param: Param, text: HTMLInputElement, set: (value: string) => void): HTMLInputElement {
    const { min, max, type } = param;
    const usual = Math.abs(parseFloat(param.initial));
    const power = min >= 0 && (type === "length" || max > 15 * Math.max(usual, 0.1)) ? 3 : 1;
    const whole = type === "int" || type === "uint";
    const range = element("input", { type: "range", min: "0", max: "1", ariaLabel: param.name });
    range.step = whole && power === 1 ? String(1 / (max - min)) : "0.005";
    const follow = (): void => {
        range.value = String((Math.max(parseFloat(text.value) - min, 0) / (max - min)) ** (1 / power));
        range.ariaValueText = text.value;
    };
    follow();
    text.addEventListener("change", follow);
    range.addEventListener("input", () => {
        const value = min + (max - min) * range.valueAsNumber ** power;
        const rounded = Math.min(Math.max(whole ? Math.round(value) : Number(value.toPrecision(3)), min), max);
        range.ariaValueText = text.value = String(rounded) + (type === "length" ? "%" : "");
        set(text.value);
    });
    return range;
}

function colorPicker(param: Param, text: HTMLInputElement, set: (value: string) => void): HTMLInputElement {
    const picker = element("input", { type: "color", ariaLabel: param.name, value: /^#[\da-f]{6}/i.exec(text.value)?.[0] ?? "#000000" });
    picker.addEventListener("input", () => {
        set(text.value = picker.value);
    });
    return picker;
}

function filePicker(effect: Effect, param: Param, id: string, actions: Actions): HTMLElement {
    const name = element("span", {}, effect.get(param.name) || "Choose a file");
    const input = element("input", { type: "file", id });
    input.addEventListener("change", () => void actions.change(async () => {
        for (const file of input.files ?? []) {
            await actions.addFile(file);
            effect.set(param.name, file.name);
            name.textContent = file.name;
        }
    }));
    return element("label", { className: "button wide" }, name, input);
}

function controlsOf(effect: Effect, param: Param, id: string, actions: Actions): HTMLElement[] {
    const value = effect.get(param.name);
    const set = (text: string): void => void actions.change(() => {
        effect.set(param.name, text);
    });
    if (param.type === "texture") {
        return [filePicker(effect, param, id, actions)];
    }
    if (param.choices.includes(value)) {
        const options = param.choices.map((choice) => new Option(choice, choice, false, choice === value));
        const select = element("select", { id, className: "wide", onchange: () => set(select.value) }, ...options);
        return [select];
    }
    if (param.type === "bool") {
        const box = element("input", { id, type: "checkbox", checked: value === "true", onchange: () => set(String(box.checked)) });
        return [box];
    }
    // The field takes all that a look does, such as a ramp or a formula.
    const text = element("input", { id, type: "text", value, spellcheck: false, onchange: () => set(text.value) });
    if (param.type === "color") {
        return [colorPicker(param, text, set), text];
    }
    if (["float", "int", "uint", "length"].includes(param.type) && param.min < param.max) {
        return [slider(param, text, set), text];
    }
    text.className = "wide";
    return [text];
}

export function effectCard(effect: Effect, index: number, count: number, open: Set<Effect>, actions: Actions): HTMLLIElement {
    const { name, summary, params } = effect.type;
    const rows = params.flatMap((param) => {
        const id = `param-${String(nextId++)}`;
        return [element("label", { htmlFor: id, title: param.meaning }, param.name), ...controlsOf(effect, param, id, actions)];
    });
    const details = element("details", { open: open.has(effect), ontoggle: () => details.open ? open.add(effect) : open.delete(effect) },
        element("summary", {}, name), element("p", {}, summary), element("div", { className: "params" }, ...rows));
    const enabled = element("input", { type: "checkbox", checked: effect.enabled, ariaLabel: `Use ${name}` });
    enabled.addEventListener("change", () => void actions.change(() => {
        effect.enabled = enabled.checked;
    }));
    const tool = (sign: string, verb: string, disabled: boolean, edit: () => void): HTMLButtonElement =>
        element("button", { type: "button", name: verb, title: verb, ariaLabel: `${verb}: ${name}`, disabled, onclick: () => actions.rearrange(edit, effect, verb) }, sign);
    return element("li", { className: "effect" }, details, element("div", { className: "tools" },
        enabled,
        tool("↑", "Move up", index === 0, () => effect.moveTo(index - 1)),
        tool("↓", "Move down", index === count - 1, () => effect.moveTo(index + 1)),
        tool("×", "Remove", false, () => effect.remove())));
}

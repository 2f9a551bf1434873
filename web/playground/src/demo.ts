// Runs the C demo that the address names, as in demo.html?fluid.
import { byId, element } from "./dom.js";

const links = [...document.querySelectorAll<HTMLAnchorElement>("nav a")].filter((link) => link.search);
const chosen = links.find((link) => link.search === location.search) ?? links[0];
chosen?.setAttribute("aria-current", "page");
byId("canvas", HTMLCanvasElement).addEventListener("contextmenu", (event) => {
    event.preventDefault();
});
document.head.append(element("script", { src: `demos/${chosen?.search.slice(1) ?? ""}.js` }));

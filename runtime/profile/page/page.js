// Draws a profile from the JSON in the page. Whatever comes from the program, its source and its
// names, enters the document only as text nodes.
"use strict";

/**
 * @typedef {"acu" | "pe" | "xnet" | "router"} Part
 * @typedef {Record<Part, number>} Split
 * @typedef {{width: number, height: number}} Shape
 * @typedef {{utilisation: number | null, seconds: Record<string, Split>}} Charge
 * @typedef {{name: string, value: number, unit: string, standing: string}} Figure
 * @typedef {{id: string, name: string, layers: number, bytes_needed: number,
 *            bytes_available: number, figures: Figure[]}} Model
 * @typedef {{operation: string, plural: boolean, floating: boolean, bytes: number, count: number,
 *            active?: number, distance?: number, diagonal?: boolean, rounds?: number,
 *            jammed?: number}} Operation
 * @typedef {Charge & {line: number, operations: Operation[]}} Line
 * @typedef {{path: string, text: string, lines: Line[]}} SourceFile
 * @typedef {Shape & {cells: number[]}} HeatMap
 * @typedef {{utilisation: number, file: number, line: number, active: number, set: string}} Slice
 * @typedef {Shape & {name: string, calls: number, every: number,
 *                    frames: {low: number, high: number, cells: string}[]}} Film
 * @typedef {Shape & Charge & {program: string, reshaped: boolean, peak_bytes: number,
 *            models: Model[], files: SourceFile[], activity: HeatMap, router?: HeatMap,
 *            timeline: Shape & {slice_seconds: number, slices: Slice[]}, films: Film[]}} Profile
 */

/** @type {Profile} */
const profile = JSON.parse(select("#profile").textContent ?? "");
const pes = profile.width * profile.height;

/** @type {[Part, string][]} */
const PARTS = [["acu", "ACU"], ["pe", "PE"], ["xnet", "xnet"], ["router", "router"]];

const LINES_RANKED = 5;

/** What the reader has picked: a machine, a file, and a line of it or 0. */
const chosen = {model: profile.models[0], file: 0, line: 0};

// ---- Elements and numbers ----

/** @param {string} selector @param {ParentNode} root @returns {HTMLElement} */
function select(selector, root = document) {
    return /** @type {HTMLElement} */ (root.querySelector(selector));
}

/** @param {string} tag @param {string} className @param {...(Node | string)} children */
function element(tag, className, ...children) {
    const made = document.createElement(tag);
    made.className = className;
    made.append(...children);
    return made;
}

/** @param {string} id */
function fromTemplate(id) {
    return /** @type {HTMLTemplateElement} */ (select(id)).content.cloneNode(true);
}

/** @param {string} tag @param {(Node | string)[]} cells */
function tableRow(tag, cells) {
    return element("tr", "", ...cells.map(cell => element(tag, "", cell)));
}

/** @param {boolean} isPressed @param {() => void} press @param {...(Node | string)} children */
function choice(isPressed, press, ...children) {
    const button = element("button", "", ...children);
    button.setAttribute("aria-pressed", String(isPressed));
    button.addEventListener("click", press);
    return button;
}

/** @param {[string, number][]} pieces each one's class, and its share of the bar's length */
function bar(pieces) {
    return element("div", "bar", ...pieces.map(([className, share]) => {
        const piece = element("i", className);
        piece.style.width = `${100 * share}%`;
        return piece;
    }));
}

/** @param {number} count */
function whole(count) {
    return Math.round(count).toLocaleString("en");
}

/** @param {number} value */
function rounded(value) {
    return Math.abs(value) >= 1000 && Math.abs(value) < 1e9 ? whole(value)
                                                            : String(Number(value.toPrecision(3)));
}

/** @param {number} share */
function percent(share) {
    return share > 0 && share < 0.005 ? "<1%" : `${Math.round(100 * share)}%`;
}

/** @param {number} seconds */
function duration(seconds) {
    /** @type {[number, string][]} */
    const units = [[86400, "days"], [3600, "h"], [60, "min"], [1, "s"], [1e-3, "ms"]];
    const [size, unit] = units.find(([size]) => seconds >= (size > 1 ? 2 : 1) * size) ?? [1e-6, "µs"];
    return `${rounded(seconds / size)} ${unit}`;
}

/** @param {number} count */
function bytes(count) {
    return count < 1024 ? `${count} B` : `${rounded(count / 1024)} KB`;
}

/** @param {Charge} charge */
function secondsOf(charge, model = chosen.model) {
    return PARTS.reduce((sum, [part]) => sum + charge.seconds[model.id][part], 0);
}

/** @param {Charge} charge @param {number} full the seconds that would fill the bar */
function splitBar(charge, full, model = chosen.model) {
    return bar(PARTS.map(([part]) => [part, full && charge.seconds[model.id][part] / full]));
}

/** @param {string} path */
function baseName(path) {
    return path.slice(path.lastIndexOf("/") + 1);
}

/** @param {number} file @param {number} line */
function placeName(file, line) {
    return `${baseName(profile.files[file].path)}:${line}`;
}

// ---- The machines ----

/** @param {Model} model */
function modelCard(model) {
    const total = secondsOf(profile, model), split = profile.seconds[model.id];
    const shares = PARTS.filter(([part]) => split[part] >= 0.005 * total && total).map(
        ([part, name]) => element("span", "", `${name} ${percent(split[part] / total)}`));
    const fits = model.bytes_needed <= model.bytes_available;
    const memory = element("span", fits ? "" : "warning",
                           `${bytes(model.bytes_needed)} of ${bytes(model.bytes_available)} a PE`);
    const press = () => {
        chosen.model = model;
        showModels();
        showSource();
        showRanking();
        select('#models [aria-pressed="true"]').focus();
    };
    return choice(model === chosen.model, press, element("b", "", model.name),
                  element("strong", "", duration(total)), splitBar(profile, total, model),
                  element("span", "shares", ...shares),
                  element("span", "note", memory,
                          model.layers > 1 ? ` · ${whole(model.layers)} virtual PEs each` : ""));
}

function showModels() {
    select("#models").replaceChildren(...profile.models.map(modelCard));
}

function showFigures() {
    const rows = profile.models[0].figures.map(({name, unit}, row) => tableRow("td", [
        `${name} (${unit})`,
        ...profile.models.map(({figures}) => {
            const {value, standing} = figures[row];
            return element("span", standing, rounded(value), element("small", "", standing));
        }),
    ]));
    select("#figures").append(tableRow("th", ["", ...profile.models.map(({name}) => name)]), ...rows);
}

function showHeader() {
    const facts = [`${profile.width} × ${profile.height} PEs`];
    if (profile.utilisation !== null)
        facts.push(`${percent(profile.utilisation)} active on average`);
    if (profile.reshaped)
        facts.push("work on earlier shapes is left out");
    document.title = `Profile of ${profile.program}`;
    select("#program").textContent = profile.program;
    select("#facts").textContent = facts.join(" · ");
    select("#legend").append(
        ...PARTS.map(([part, name]) => element("span", "", element("i", `swatch ${part}`), name)));
}

// ---- The source ----

/** Each group's name is the class of what it matches. */
const TOKEN = new RegExp([
    /(?<comment>\/\*[^]*?\*\/|\/\/.*)/,
    /(?<string>"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*')/,
    /\b(?<mpl>plural|all|proc|router|visible|globalor|xnet[pc]?[NS]?[EW]?|[in][xy]?proc)\b/,
    /\b(?<keyword>if|else|for|while|do|switch|case|default|break|continue|return|goto)\b/,
].map(({source}) => source).join("|"), "g");

/** @param {string} text @returns {HTMLElement[]} a table cell for each line */
function highlight(text) {
    const cells = [element("td", "text")];
    /** @param {string} piece @param {string} className */
    const add = (piece, className) => piece.split("\n").forEach((part, index) => {
        if (index)
            cells.push(element("td", "text"));
        cells[cells.length - 1].append(className ? element("span", className, part) : part);
    });
    let done = 0;
    for (const {0: token, index = 0, groups = {}} of text.matchAll(TOKEN)) {
        add(text.slice(done, index), "");
        add(token, Object.keys(groups).find(name => groups[name]) ?? "");
        done = index + token.length;
    }
    add(text.slice(done).replace(/\n$/, ""), "");
    return cells;
}

/** @param {Operation} operation */
function remarkOn({operation, count, distance, diagonal, rounds = 0, jammed = 0}) {
    if (distance !== undefined)
        return `distance ${distance}${diagonal ? ", diagonal" : ""}`;
    if (operation === "table")
        return `${rounded(rounds / count)} elements each, through the ACU`;
    if (operation !== "router")
        return "";
    return `${rounded(rounds / count)} rounds each` +
           (jammed ? `, ${rounded(jammed / count)} of them queueing for a busy port` : "");
}

/** @param {Operation} operation */
function operandOf({floating, bytes: size}) {
    if (floating)
        return size > 4 ? "double" : "float";
    return size > 8 ? bytes(size) : size ? `${8 * size} bits` : "";
}

/** @param {Operation} operation */
function operationRow(operation) {
    const {count, active} = operation;
    return tableRow("td", [
        `${operation.plural ? "plural" : "singular"} ${operation.operation}`,
        operandOf(operation),
        whole(count),
        active === undefined ? "" : percent(active / count / pes),
        remarkOn(operation),
    ]);
}

/** @param {Line} line */
function detailRow(line) {
    const cell = element("td", "", element(
        "table", "", tableRow("th", ["Operation", "on", "times", "active", ""]),
        ...line.operations.map(operationRow)));
    const margin = element("td", "note", `${duration(secondsOf(line))} on this line`);
    margin.setAttribute("colspan", "5");
    return element("tr", "detail", margin, cell);
}

/**
 * @param {HTMLElement} text @param {number} number @param {Line | undefined} line
 * @param {number} longest the seconds of the costliest line
 */
function sourceRow(text, number, line, longest) {
    const use = line?.utilisation ?? null, share = line ? secondsOf(line) / secondsOf(profile) : 0;
    const row = element(
        "tr", "line", element("td", "share", share >= 0.005 ? percent(share) : line ? "·" : ""),
        element("td", "cost", line ? splitBar(line, longest) : ""),
        element("td", "utilisation", use === null ? "" : percent(use)),
        element("td", "use", use === null ? "" : bar([["active", use]])),
        element("td", "number", String(number)), text);
    row.id = `line-${number}`;
    if (line) {
        const toggle = () => chooseLine(chosen.line === number ? 0 : number);
        row.tabIndex = 0;
        row.addEventListener("click", toggle);
        row.addEventListener("keydown", ({key}) => key === "Enter" && toggle());
    }
    return row;
}

/**
 * Opens the operations of one line of the listing, or of none.
 * @param {number} number
 */
function chooseLine(number) {
    const line = profile.files[chosen.file].lines.find(({line}) => line === number);
    chosen.line = number;
    select(".detail")?.remove();
    select(".line.chosen")?.classList.remove("chosen");
    if (line) {
        select(`#line-${number}`).classList.add("chosen");
        select(`#line-${number}`).after(detailRow(line));
    }
}

/** @param {SourceFile} file */
function costliestLine(file) {
    return file.lines.reduce((best, line) => secondsOf(line) > secondsOf(best) ? line : best);
}

/** @param {SourceFile} file @param {number} index */
function fileTab(file, index) {
    const seconds = file.lines.reduce((sum, line) => sum + secondsOf(line), 0);
    const tab = choice(index === chosen.file, () => goTo(index, costliestLine(file).line),
                       baseName(file.path),
                       element("span", "note", percent(seconds / secondsOf(profile) || 0)));
    tab.title = file.path;
    return tab;
}

function showSource() {
    const file = profile.files[chosen.file];
    select("#cost-heading").textContent = `Time on ${chosen.model.name}`;
    select("#files").replaceChildren(...profile.files.map(fileTab));
    if (!file)
        return;
    const longest = Math.max(...profile.files.map(each => secondsOf(costliestLine(each))));
    const counted = new Map(file.lines.map(line => [line.line, line]));
    const texts = highlight(file.text), rows = document.createDocumentFragment();
    texts.forEach((text, i) => rows.append(sourceRow(text, i + 1, counted.get(i + 1), longest)));
    // A #line directive can name lines, and files, that do not exist.
    for (const line of file.lines.filter(({line}) => !texts[line - 1]))
        rows.append(sourceRow(element("td", "text"), line.line, line, longest));
    select("#source").replaceChildren(rows);
    chooseLine(chosen.line);
}

/** @param {number} file @param {number} line */
function goTo(file, line) {
    Object.assign(chosen, {file, line});
    showSource();
    const listing = select("#listing");
    listing.scrollTop = select(`#line-${line}`).offsetTop - listing.clientHeight * 0.4;
}

/** The lines of all files, costliest first. */
function ranking() {
    return profile.files.flatMap(({lines}, file) => lines.map(line => ({file, line})))
        .sort((a, b) => secondsOf(b.line) - secondsOf(a.line));
}

function showRanking() {
    const lines = ranking().filter(({line}) => secondsOf(line)).slice(0, LINES_RANKED);
    select("#ranking").replaceChildren(...lines.map(({file, line}) => {
        const link = element("button", "", percent(secondsOf(line) / secondsOf(profile)),
                             splitBar(line, secondsOf(lines[0].line)),
                             element("span", "link", placeName(file, line.line)));
        link.addEventListener("click", () => goTo(file, line.line));
        return link;
    }));
}

/** Opens the listing where the PEs work hardest. */
function showStart() {
    const lines = ranking(), start = lines.find(({line}) => line.utilisation !== null) ?? lines[0];
    if (start)
        goTo(start.file, start.line.line);
}

// ---- Pictures of the array ----

/** From dark to bright, so that it reads in grey too. */
const RAMP = [[16, 14, 54], [78, 24, 122], [158, 46, 124], [229, 82, 94], [252, 156, 84], [252, 240, 170]];
const ACTIVE = [46, 214, 176], IDLE = [27, 36, 51], BLANK = [221, 226, 234];

/** @param {number} share from 0 to 1 */
function heat(share) {
    const place = Math.max(0, Math.min(share || 0, 1)) * (RAMP.length - 1), below = Math.floor(place);
    const above = RAMP[Math.ceil(place)];
    return RAMP[below].map((level, i) => level + (above[i] - level) * (place - below));
}

/** @param {string} base64 */
function decode(base64) {
    return Uint8Array.from(atob(base64), letter => letter.charCodeAt(0));
}

/** @param {HTMLElement} figure @param {Shape} shape @param {(cell: number) => number[]} colour */
function paint(figure, {width, height}, colour) {
    const canvas = /** @type {HTMLCanvasElement} */ (select("canvas", figure));
    const image = new ImageData(width, height);
    for (let cell = 0; cell < width * height; cell++)
        image.data.set([...colour(cell), 255], 4 * cell);
    Object.assign(canvas, {width, height}).getContext("2d")?.putImageData(image, 0, 0);
    canvas.style.aspectRatio = `${profile.width} / ${profile.height}`;
    canvas.onclick = () => figure.classList.toggle("enlarged");
}

/**
 * Adds a picture and its scale.
 * @param {HTMLElement} figure
 */
function addMap(figure) {
    figure.append(fromTemplate("#map"));
    select("canvas", figure).setAttribute("aria-label", select("h2", figure).textContent ?? "");
    select(".scale i", figure).style.background =
        `linear-gradient(to right, ${RAMP.map(colour => `rgb(${colour})`)})`;
}

/** @param {HTMLElement} figure @param {string} low @param {string} high @param {string} note */
function label(figure, low, high, note) {
    select(".low", figure).textContent = low;
    select(".high", figure).textContent = high;
    select(".note", figure).textContent = note;
}

/**
 * Fills `holder` with a play button and a slider. Returns a function that moves the slider.
 * @param {HTMLElement} holder @param {number} count @param {(index: number) => void} show
 */
function addPlayer(holder, count, show) {
    holder.append(fromTemplate("#player"));
    const slider = /** @type {HTMLInputElement} */ (select("input", holder));
    const button = select("button", holder);
    let timer = 0;
    /** @param {number} index */
    const seek = index => {
        slider.valueAsNumber = index;
        show(slider.valueAsNumber);
    };
    /** @param {boolean} isPlaying */
    const play = isPlaying => {
        clearInterval(timer);
        timer = isPlaying ? setInterval(() => seek((slider.valueAsNumber + 1) % count), 80) : 0;
        button.setAttribute("aria-pressed", String(isPlaying));
    };
    slider.max = String(count - 1);
    slider.addEventListener("input", () => {
        play(false);
        seek(slider.valueAsNumber);
    });
    button.addEventListener("click", () => play(!timer));
    return seek;
}

/** @param {number} index */
function showMoment(index) {
    const {timeline} = profile, slice = timeline.slices[index], set = decode(slice.set);
    paint(select("#moment"), timeline, cell => set[cell >> 3] >> (cell & 7) & 1 ? ACTIVE : IDLE);
    select("#moment-count").textContent = whole(slice.active);
    select("#moment-share").textContent = `active (${percent(slice.active / pes)})`;
    select("#moment-line").textContent = placeName(slice.file, slice.line);
    select("#moment-line").onclick = () => goTo(slice.file, slice.line);
    select("#moment-time").textContent =
        `After ${duration(index * timeline.slice_seconds)} of MP-1 array time`;
    for (const end of ["x1", "x2"])
        select("#history-cursor").setAttribute(end, String(index + 0.5));
    select(".line.now")?.classList.remove("now");
    if (slice.file === chosen.file)
        select(`#line-${slice.line}`).classList.add("now");
}

function showTimeline() {
    const {slices} = profile.timeline, history = select("#history");
    select("#moment").hidden = !slices.length;
    if (!slices.length)
        return;
    history.setAttribute("viewBox", `0 0 ${slices.length} 1`);
    select("#history-area").setAttribute(
        "d", `M0 1${slices.map(({utilisation}) => `V${1 - utilisation}h1`).join("")}V1Z`);
    const seek = addPlayer(select("#moment .player"), slices.length, showMoment);
    history.addEventListener("click", ({clientX}) => {
        const {left, width} = history.getBoundingClientRect();
        seek(Math.floor((clientX - left) / width * slices.length));
    });
    // A set that leaves some PEs out says more than a full one.
    const partial = slices.flatMap(({active}, index) => active < pes ? [index] : []);
    seek(partial[partial.length >> 2] ?? 0);
}

function showActivity() {
    const figure = select("#activity"), {cells} = profile.activity;
    addMap(figure);
    paint(figure, profile.activity, cell => heat(cells[cell]));
    label(figure, "0", "100%",
          `The idlest PE ${percent(Math.min(...cells))}, the busiest ${percent(Math.max(...cells))}`);
}

function showRouter() {
    const figure = select("#router"), map = profile.router;
    figure.hidden = !map;
    if (!map)
        return;
    const most = Math.max(...map.cells), mean = map.cells.reduce((a, b) => a + b) / map.cells.length;
    addMap(figure);
    paint(figure, map, cell => heat(map.cells[cell] / most));
    label(figure, "0", rounded(most),
          `Messages to a port; the mean is ${rounded(mean)}`);
}

/**
 * Each frame has its own scale, as values may fade or grow by orders.
 * @param {Film} film
 */
function showFilm(film) {
    const figure = element("figure", "film", element("h2", "", film.name));
    addMap(figure);
    select(".note", figure).before(element("div", "player"));
    select("#activity").before(figure);
    const seek = addPlayer(select(".player", figure), film.frames.length, index => {
        const frame = film.frames[index], cells = decode(frame.cells);
        paint(figure, film, cell => cells[cell] ? heat((cells[cell] - 1) / 254) : BLANK);
        label(figure, rounded(frame.low), rounded(frame.high),
              `Frame ${whole(index * film.every + 1)} of ${whole(film.calls)}`);
    });
    seek(film.frames.length >> 1);
}

document.addEventListener("keydown", ({key}) => {
    if (key === "Escape")
        select(".enlarged")?.classList.remove("enlarged");
});
showHeader();
showModels();
showFigures();
showRanking();
showStart();
showTimeline();
showActivity();
showRouter();
profile.films.forEach(showFilm);
select("aside").dataset.maps = String(1 + profile.films.length + Number("router" in profile));

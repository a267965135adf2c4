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
 * @typedef {Shape & {cells: number[], lows?: number[], highs?: number[]}} HeatMap
 * @typedef {{utilisation: number, file: number, line: number, active: number, set: string}} Slice
 * @typedef {{low: number, high: number, whole?: boolean, cells: string}} Frame
 * @typedef {Shape & {name: string, calls: number, every: number, frames: Frame[], last?: Frame}} Film
 * @typedef {Shape & Charge & {program: string, reshaped: boolean, other_arrays: boolean,
 *     peak_bytes: number,
 *            models: Model[], files: SourceFile[], activity: HeatMap, router?: HeatMap,
 *            queueing?: HeatMap, films: Film[],
 *            timeline: Shape & {slice_seconds: number, samples?: number[], slices: Slice[]}}} Profile
 * @typedef {Shape & {colour: (cell: number) => number[], read: (cell: number) => string}} Picture
 */

/** @type {Profile} */
const profile = JSON.parse(select("#profile").textContent ?? "");
const pes = profile.width * profile.height;

/** @type {[Part, string][]} */
const PARTS = [["acu", "ACU"], ["pe", "PE"], ["xnet", "xnet"], ["router", "router"]];

const LINES_RANKED = 5, CLUSTER_SIDE = 4;

/** What the reader has picked: a machine, a file, a line of it or 0, and a slice of time. */
const chosen = {model: profile.models[0], file: 0, line: 0, slice: 0};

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

/**
 * Makes an element answer to Enter and Space, as a button does.
 * @param {HTMLElement} target @param {() => void} press
 */
function onKeyPress(target, press) {
    target.addEventListener("keydown", event => {
        if (event.key === "Enter" || event.key === " ") {
            event.preventDefault();
            press();
        }
    });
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

/**
 * With enough digits to tell apart values within `span` of each other, but no more than a float has.
 * @param {number} value @param {number} span
 */
function precise(value, span) {
    const order = Math.floor(Math.log10(Math.abs(value) || 1));
    const wanted = span ? 3 + order - Math.floor(Math.log10(span)) : Infinity;
    let digits = 3;
    while (digits < wanted && Math.fround(Number(value.toPrecision(digits))) !== Math.fround(value))
        digits++;
    if (order < -4 || order >= 9)
        return Number(value.toPrecision(digits)).toExponential();
    return (value || 0).toLocaleString("en", {maximumSignificantDigits: Math.max(digits, order + 1)});
}

/** @param {number[]} numbers */
function sumOf(numbers) {
    return numbers.reduce((sum, number) => sum + number, 0);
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
    return sumOf(PARTS.map(([part]) => charge.seconds[model.id][part]));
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
    if (profile.other_arrays)
        facts.push("work on other arrays is left out");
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
    const table = element("table", "", tableRow("th", ["Operation", "on", "times", "active", ""]),
                          ...line.operations.map(operationRow));
    const time = element("p", "note", `${duration(secondsOf(line))} on this line`);
    const cell = element("td", "", element("div", "", time, table));
    cell.setAttribute("colspan", "6");
    return element("tr", "detail", cell);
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
        element("td", "utilisation", use === null ? "" : element("span", "", percent(use))),
        element("td", "use", use === null ? "" : bar([["active", use]])),
        element("td", "number", String(number)), text);
    row.id = `line-${number}`;
    if (line) {
        const toggle = () => chooseLine(chosen.line === number ? 0 : number);
        row.tabIndex = 0;
        row.addEventListener("click", toggle);
        onKeyPress(row, toggle);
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
    const seconds = sumOf(file.lines.map(line => secondsOf(line)));
    const tab = choice(index === chosen.file, () => goTo(index, costliestLine(file).line),
                       baseName(file.path),
                       element("span", "note", percent(seconds / secondsOf(profile) || 0)));
    tab.title = file.path;
    return tab;
}

function showSource() {
    const file = profile.files[chosen.file];
    select("#cost-model").textContent = ` on ${chosen.model.name}`;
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
    markMoment();
}

/** Marks the line that runs in the chosen slice of time. */
function markMoment() {
    const slice = profile.timeline.slices[chosen.slice];
    select(".line.now")?.classList.remove("now");
    if (slice?.file === chosen.file)
        select(`#line-${slice.line}`)?.classList.add("now");
}

/** @param {number} file @param {number} line */
function openLine(file, line) {
    Object.assign(chosen, {file, line});
    showSource();
    const listing = select("#listing");
    listing.scrollTop = select(`#line-${line}`).offsetTop - listing.clientHeight * 0.4;
}

/**
 * Follows a link, which may be far from the listing or in an enlarged picture.
 * @param {number} file @param {number} line
 */
function goTo(file, line) {
    shrink();
    openLine(file, line);
    select(".detail").scrollIntoView({block: "nearest"});
    select(`#line-${line}`).scrollIntoView({block: "nearest"});
    select(`#line-${line}`).focus({preventScroll: true});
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
        openLine(start.file, start.line.line);
}

// ---- Enlarging ----

const dialog = /** @type {HTMLDialogElement} */ (select("dialog"));

/** Keeps the place of the figure that is in the dialog. */
const vacancy = element("div", "");

/** @param {HTMLElement} figure */
function enlarge(figure) {
    figure.replaceWith(vacancy);
    dialog.prepend(figure);
    dialog.showModal();
    select("canvas", figure).setAttribute("aria-expanded", "true");
    select("canvas", figure).focus();
}

function shrink() {
    const figure = select("figure", dialog);
    if (!figure)
        return;
    dialog.close();
    vacancy.replaceWith(figure);
    select("canvas", figure).setAttribute("aria-expanded", "false");
    select("canvas", figure).focus();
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

/**
 * The patch of `grid` that one of a picture's cells stands for.
 * @param {Shape} grid @param {Shape} cells @param {number} cell
 */
function patchOf(grid, cells, cell) {
    const width = Math.ceil(grid.width / cells.width), height = Math.ceil(grid.height / cells.height);
    const x = cell % cells.width * width, y = Math.floor(cell / cells.width) * height;
    return {x, y, width: Math.min(width, grid.width - x), height: Math.min(height, grid.height - y)};
}

/** @param {Shape} shape */
function areaOf({width, height}) {
    return width * height;
}

/** @param {Shape & {x: number, y: number}} patch */
function coordinates({x, y, width, height}) {
    /** @param {number} first @param {number} count */
    const range = (first, count) => count > 1 ? `${first}–${first + count - 1}` : first;
    return `x ${range(x, width)}, y ${range(y, height)}`;
}

/** @param {number} pe */
function peName(pe) {
    return `PE ${pe} (x ${pe % profile.width}, y ${Math.floor(pe / profile.width)})`;
}

/**
 * The PE that a cell of the active set or of a film shows.
 * @param {number} cell
 */
function sampleName(cell) {
    const {timeline} = profile;
    if (!timeline.samples && areaOf(timeline) < pes)
        return `One PE of ${coordinates(patchOf(profile, timeline, cell))}`;
    return peName(timeline.samples?.[cell] ?? cell);
}

/**
 * Shows a text beside a point of the window, and inside the window.
 * @param {HTMLElement} reading @param {string} text @param {number} x @param {number} y
 */
function showReading(reading, text, x, y) {
    const gap = 14, {clientWidth} = document.documentElement;
    Object.assign(reading, {textContent: text, hidden: false});
    const {offsetWidth: width, offsetHeight: height} = reading;
    reading.style.left = `${Math.max(0, Math.min(x - width / 2, clientWidth - width))}px`;
    reading.style.top = `${y > height + gap ? y - height - gap : y + gap}px`;
}

/**
 * Which of `count` equal parts of a length holds a place.
 * @param {number} place @param {number} length @param {number} count
 */
function partAt(place, length, count) {
    return Math.max(0, Math.min(Math.floor(place / length * count), count - 1));
}

/** @type {Record<string, number[] | undefined>} */
const ARROWS = {ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1]};

/**
 * Lets the pointer and the arrow keys pick a cell. Returns a function that reads it afresh.
 * @param {HTMLElement} frame @param {(cell: number) => string} read
 */
function addProbe(frame, read) {
    const canvas = /** @type {HTMLCanvasElement} */ (select("canvas", frame));
    const marker = select(".marker", frame), reading = select(".reading", frame);
    let x = 0, y = 0;
    const hide = () => marker.hidden = reading.hidden = true;
    const show = () => {
        const {width, height} = canvas, box = canvas.getBoundingClientRect();
        marker.hidden = false;
        Object.assign(marker.style, {left: `${100 * x / width}%`, width: `${100 / width}%`,
                                     top: `${100 * y / height}%`, height: `${100 / height}%`});
        showReading(reading, read(y * width + x), box.left + (x + 0.5) / width * box.width,
                    box.top + y / height * box.height);
    };
    canvas.onpointerdown = canvas.onpointermove = ({clientX, clientY}) => {
        const {left, top, width, height} = canvas.getBoundingClientRect();
        x = partAt(clientX - left, width, canvas.width);
        y = partAt(clientY - top, height, canvas.height);
        show();
    };
    canvas.addEventListener("keydown", event => {
        const step = ARROWS[event.key];
        if (!step)
            return;
        event.preventDefault();
        if (!marker.hidden) {
            x = partAt(x + step[0] + 0.5, canvas.width, canvas.width);
            y = partAt(y + step[1] + 0.5, canvas.height, canvas.height);
        }
        show();
    });
    for (const kind of ["mouseleave", "blur", "focus"])
        canvas.addEventListener(kind, hide);
    const refresh = () => marker.hidden || show();
    document.addEventListener("scroll", refresh, true);
    return refresh;
}

/**
 * Puts a canvas under a figure's heading. Returns a function that paints it.
 * @param {HTMLElement} figure
 */
function addPicture(figure) {
    select("h2", figure).after(fromTemplate("#picture"));
    const canvas = /** @type {HTMLCanvasElement} */ (select("canvas", figure));
    /** @type {Picture} */
    let shown;
    const refresh = addProbe(select(".frame", figure), cell => shown.read(cell));
    const toggle = () => dialog.open ? shrink() : enlarge(figure);
    canvas.setAttribute("aria-label", select("h2", figure).textContent ?? "");
    onKeyPress(canvas, toggle);
    // A finger can point only by tapping, so that must not close the picture.
    canvas.addEventListener("click", event => {
        if (!dialog.open || /** @type {PointerEvent} */ (event).pointerType !== "touch")
            toggle();
    });
    return (/** @type {Picture} */ picture) => {
        const {width, height, colour} = shown = picture, image = new ImageData(width, height);
        for (let cell = 0; cell < width * height; cell++)
            image.data.set([...colour(cell), 255], 4 * cell);
        Object.assign(canvas, {width, height}).getContext("2d")?.putImageData(image, 0, 0);
        refresh();
    };
}

/**
 * The same, with a scale.
 * @param {HTMLElement} figure
 */
function addMap(figure) {
    select("h2", figure).after(fromTemplate("#scale"));
    select(".scale i", figure).style.background =
        `linear-gradient(to right, ${RAMP.map(colour => `rgb(${colour})`)})`;
    return addPicture(figure);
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

// ---- The active set ----

/** @param {number} index */
function timeOf(index) {
    return duration(index * profile.timeline.slice_seconds);
}

/** @param {(picture: Picture) => void} paint @param {number} index */
function showMoment(paint, index) {
    const {width, height, slices} = profile.timeline, slice = slices[index], set = decode(slice.set);
    /** @param {number} cell */
    const isActive = cell => set[cell >> 3] >> (cell & 7) & 1;
    paint({width, height, colour: cell => isActive(cell) ? ACTIVE : IDLE,
           read: cell => `${sampleName(cell)}\n${isActive(cell) ? "active" : "idle"}`});
    select("#moment-count").textContent = whole(slice.active);
    select("#moment-share").textContent = `active (${percent(slice.active / pes)})`;
    select("#moment-line").textContent = placeName(slice.file, slice.line);
    select("#moment-line").onclick = () => goTo(slice.file, slice.line);
    select("#moment-time").textContent = `After ${timeOf(index)} of MP-1 array time`;
    for (const end of ["x1", "x2"])
        select("#history-cursor").setAttribute(end, String(index + 0.5));
    chosen.slice = index;
    markMoment();
}

/** @param {(index: number) => void} seek */
function showHistory(seek) {
    const {slices} = profile.timeline, history = select("#history"), reading = select("#history + .reading");
    /** @param {MouseEvent} event */
    const sliceAt = ({clientX}) => {
        const {left, width} = history.getBoundingClientRect();
        return partAt(clientX - left, width, slices.length);
    };
    history.setAttribute("viewBox", `0 0 ${slices.length} 1`);
    select("#history-area").setAttribute(
        "d", `M0 1${slices.map(({utilisation}) => `V${1 - utilisation}h1`).join("")}V1Z`);
    history.addEventListener("click", event => seek(sliceAt(event)));
    history.addEventListener("mouseleave", () => reading.hidden = true);
    history.addEventListener("mousemove", event => {
        const index = sliceAt(event), {file, line, utilisation} = slices[index];
        showReading(reading, `After ${timeOf(index)}, ${placeName(file, line)}\n${percent(utilisation)} active`,
                    event.clientX, event.clientY);
    });
}

function showTimeline() {
    const {slices} = profile.timeline, figure = select("#moment");
    figure.hidden = !slices.length;
    if (!slices.length)
        return;
    const paint = addPicture(figure);
    const seek = addPlayer(select(".player", figure), slices.length, index => showMoment(paint, index));
    showHistory(seek);
    // A set that leaves some PEs out says more than a full one.
    const partial = slices.flatMap(({active}, index) => active < pes ? [index] : []);
    seek(partial[partial.length >> 2] ?? 0);
}

// ---- Maps and films ----

/**
 * A cell's value, or for a patch its mean and its extremes.
 * @param {HeatMap} map @param {number} cell @param {boolean} isPatch
 * @param {(value: number) => string} format @param {string} unit
 */
function mapValue({cells, lows, highs}, cell, isPatch, format, unit) {
    const range = lows && highs ? `, from ${format(lows[cell])} to ${format(highs[cell])}` : "";
    return `${format(cells[cell])} ${unit}${isPatch ? ` on average${range}` : ""}`;
}

function showActivity() {
    const figure = select("#activity"), map = profile.activity;
    const {width, height, cells, lows = cells, highs = cells} = map;
    /** @param {number} cell */
    const read = cell => {
        const patch = patchOf(profile, map, cell), isPatch = areaOf(patch) > 1;
        const name = isPatch ? `PEs ${coordinates(patch)}` : peName(patch.y * profile.width + patch.x);
        return `${name}\n${mapValue(map, cell, isPatch, percent, "active")}`;
    };
    addMap(figure)({width, height, colour: cell => heat(cells[cell]), read});
    const patch = patchOf(profile, map, 0), hasPatches = areaOf(patch) > 1;
    label(figure, "0", "100%",
          `The idlest ${hasPatches && !map.lows ? "cell" : "PE"} ${percent(Math.min(...lows))}, ` +
          `the busiest ${percent(Math.max(...highs))}` +
          (hasPatches ? `. A cell is the mean of ${patch.width} × ${patch.height}` : ""));
}

const ports = {width: Math.ceil(profile.width / CLUSTER_SIDE), height: Math.ceil(profile.height / CLUSTER_SIDE)};

/** @param {HeatMap} messages @param {number} cell */
function readPort(messages, cell) {
    const patch = patchOf(ports, messages, cell), isPatch = areaOf(patch) > 1;
    const x = patch.x * CLUSTER_SIDE, y = patch.y * CLUSTER_SIDE;
    const served = {x, y, width: Math.min(patch.width * CLUSTER_SIDE, profile.width - x),
                    height: Math.min(patch.height * CLUSTER_SIDE, profile.height - y)};
    const name = isPatch ? `${areaOf(patch)} clusters` : `Cluster ${patch.y * ports.width + patch.x}`;
    const lines = [`${name} (PEs ${coordinates(served)})`, mapValue(messages, cell, isPatch, rounded, "messages")];
    if (profile.queueing)
        lines.push(mapValue(profile.queueing, cell, isPatch, rounded, "rounds of queueing"));
    return lines.join("\n");
}

/**
 * The ways to colour the ports. Queueing comes first, as a jam that moves from port to port gives
 * each as many messages as an even load does. A little of it should not look like a jam, so its
 * scale reaches at least the rounds that were not spent so.
 * @param {HeatMap} messages
 */
function routerViews(messages) {
    const operations = profile.files.flatMap(({lines}) => lines.flatMap(line => line.operations))
        .filter(({operation}) => operation === "router");
    const rounds = sumOf(operations.map(each => each.rounds ?? 0));
    const jammed = sumOf(operations.map(each => each.jammed ?? 0));
    const summary = jammed ? `${whole(jammed)} of ${whole(rounds)} rounds were queueing (${percent(jammed / rounds)})`
                           : `No queueing in ${whole(rounds)} rounds`;
    const mean = sumOf(messages.cells.map((count, cell) => count * areaOf(patchOf(ports, messages, cell)))) /
                 areaOf(ports);
    const views = [{name: "Messages", map: messages, leastTop: 0,
                    note: `The mean port got ${rounded(mean)} messages. ${summary}`}];
    if (profile.queueing)
        views.unshift({name: "Queueing", map: profile.queueing, leastTop: rounds - jammed, note: summary});
    return views;
}

function showRouter() {
    const figure = select("#router"), messages = profile.router;
    figure.hidden = !messages;
    if (!messages)
        return;
    const paint = addMap(figure), views = routerViews(messages);
    const buttons = views.map(({name}, index) => choice(false, () => show(index), name));
    /** @param {number} index */
    const show = index => {
        const {map: {width, height, cells, highs = cells}, leastTop, note} = views[index];
        const top = Math.max(leastTop, ...highs), count = areaOf(patchOf(ports, messages, 0));
        paint({width, height, colour: cell => heat(highs[cell] / top), read: cell => readPort(messages, cell)});
        label(figure, "0", rounded(top),
              note + (count > 1 ? `. A cell is the ${messages.highs ? "busiest" : "mean"} of ${count} ports` : ""));
        buttons.forEach((button, i) => button.setAttribute("aria-pressed", String(i === index)));
    };
    select(".views", figure).append(...buttons);
    select(".note", figure).before(select(".views", figure));
    show(0);
}

/** @param {Frame} frame @param {number} level a cell's byte */
function frameValue({low, high, whole: isWhole}, level) {
    const span = high - low, value = low + span * (level - 1) / 254;
    if (!level)
        return "inactive, or not finite";
    if (isWhole && span <= 254)
        return precise(Math.round(value), span);
    return `${span ? "≈ " : ""}${precise(value, span)}`;
}

/**
 * Each frame has its own scale, as values may fade or grow by orders.
 * @param {Film} film
 */
function showFilm({name, width, height, calls, every, frames: spaced, last}) {
    const figure = element("figure", "film", element("h2", "", name)), paint = addMap(figure);
    const frames = last ? [...spaced, last] : spaced;
    select(".note", figure).before(element("div", "player"));
    select("#activity").before(figure);
    const seek = addPlayer(select(".player", figure), frames.length, index => {
        const frame = frames[index], cells = decode(frame.cells), span = frame.high - frame.low;
        paint({width, height, colour: cell => cells[cell] ? heat((cells[cell] - 1) / 254) : BLANK,
               read: cell => `${sampleName(cell)}\n${frameValue(frame, cells[cell])}`});
        label(figure, precise(frame.low, span), precise(frame.high, span),
              `Frame ${whole(frame === last ? calls : index * every + 1)} of ${whole(calls)}`);
    });
    seek(frames.length - 1);
}

dialog.addEventListener("cancel", shrink);
select("#close").addEventListener("click", shrink);
document.body.style.setProperty("--ratio", String(profile.width / profile.height));
select("aside").classList.toggle("flat", profile.width >= 3 * profile.height);
select("#no-film").hidden = profile.films.length > 0;
showHeader();
showModels();
showFigures();
showRanking();
showTimeline();
showActivity();
showRouter();
profile.films.forEach(showFilm);
showStart();

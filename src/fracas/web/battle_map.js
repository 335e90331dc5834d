import { placeLabels } from "battle_map_labels";

// Ground coordinates run east and north; the drawing is in pixels, so that text and tokens keep their size.
const ROW = Math.sqrt(3) / 2;
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
// Each side has a shape as well as a colour.
const BODIES = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M-.9-.9h1.8v1.8h-1.8z",
  "M0-1.2 1.2 0 0 1.2-1.2 0z",
  "M0-1.15 1.15.85h-2.3z",
  "M0 1.15 1.15-.85h-2.3z",
  "M-.4-1h.8v.6h.6v.8h-.6v.6h-.8v-.6h-.6v-.8h.6z",
];
// A press this many pixels from a token's centre still takes it, so that the target is 44 across.
const TOUCH_RADIUS = 22;
// A television sets a larger font, and the tokens grow with it.
const USUAL_FONT_SIZE = 12;
const SPOT_SCALE = 28;
const ZOOM_BUTTONS = [156, 56];
const HINTS = {
  move: "Drag a combatant, or tab to one and use the arrow keys.",
  point: "Tap a point, or use the arrow keys and Enter.",
  wall: "Drag along the wall, or mark each end with the arrow keys and Enter.",
};

export default {
  template: `
    <div class="map">
      <svg ref="ground" role="group" aria-label="Map" :class="{ aiming }" :tabindex="aiming ? 0 : null"
        @pointerdown="press" @pointermove="drag" @pointerup="release" @pointercancel="cancelPointer"
        @keydown.self="moveCursor">
        <defs>
          <pattern :id="$attrs.id + '-grid'" patternUnits="userSpaceOnUse" v-bind="grid.tile">
            <path class="map-grid" :d="grid.path" />
          </pattern>
        </defs>
        <rect width="100%" height="100%" :fill="'url(#' + $attrs.id + '-grid)'" />
        <polygon v-for="area in areas" class="map-lasting" :points="points(area.outline)" />
        <g v-for="shape in scatter">
          <polygon class="map-scatter" :points="points(shape.outline)" />
          <circle r="2" fill="var(--muted)" :transform="place(shape.landing)" />
        </g>
        <g v-for="shape in shapes">
          <polygon class="map-outer" :points="points(shape.outer)" />
          <polygon class="map-area" :points="points(shape.outline)" />
          <path class="map-cross" d="M-5-5 5 5M5-5-5 5" :transform="place(shape.landing)" />
        </g>
        <polyline v-for="[from, to] in walls" class="map-wall" :points="points([from, to])" />
        <polyline v-for="{ line } in labels.filter((label) => label.line)" class="map-leader" :points="line" />
        <polyline v-if="wallStart && cursor" class="map-wall planned" :points="points([wallStart, cursor])" />
        <g v-for="token in tokens" :key="token.name" role="button" tabindex="0" :aria-label="describe(token)"
          :class="['map-token', { movable: canMove(token), down: token.down, current: token.current, caught: token.caught }]"
          :transform="place(at(token))" @keydown="tokenKey($event, token)">
          <circle class="reach" :r="reach" />
          <circle class="ring" :r="radius + 5" />
          <path class="body" v-bind="sideStyle(token.side)" :transform="'scale(' + radius + ')'" vector-effect="non-scaling-stroke" />
          <path v-if="token.down" class="map-cross" d="M-7-7 7 7M7-7-7 7" />
        </g>
        <g v-for="spot in spots" :key="spot.label" class="map-spot" :transform="place(spot.at)" aria-hidden="true">
          <circle r="9" />
          <text>{{ spot.label }}</text>
        </g>
        <text v-for="{ words, x, y } in labels" class="map-label" :x="x" :y="y" aria-hidden="true">{{ words }}</text>
        <path v-if="aiming && cursor" class="map-cross" d="M-12 0h24M0-12v24" :transform="place(cursor)" />
      </svg>
      <div class="map-zoom">
        <button type="button" aria-label="Zoom in" @click="zoom(1.4)">+</button>
        <button type="button" aria-label="Zoom out" @click="zoom(1 / 1.4)">−</button>
        <button type="button" aria-label="Fit everyone in view" @click="fit">Fit</button>
      </div>
      <div class="map-key">
        <span v-for="side in sides"><svg viewBox="-1.3 -1.3 2.6 2.6" aria-hidden="true"><path v-bind="sideStyle(side)" /></svg>{{ side }}</span>
        <span v-if="tokens.some((token) => token.caught)">
          <svg viewBox="-7 -7 14 14" aria-hidden="true"><circle r="6" fill="none" stroke="var(--accent)" stroke-width="1.5" stroke-dasharray="3 2" /></svg>caught
        </span>
        <span v-if="scatter.length">
          <svg viewBox="-7 -7 14 14" aria-hidden="true"><circle r="2" fill="var(--muted)" /></svg>where it may land
        </span>
        <span v-if="spots.length">Each number marks where that answer leads.</span>
        <span>1 {{ grid.cell }} = {{ grid.step }} {{ grid.step === 1 ? unit.replace(/s$/, "") : unit }}</span>
        <span v-if="aiming || !fixed">{{ hint }}</span>
      </div>
    </div>`,
  props: {
    tokens: Array,
    walls: Array,
    areas: Array,
    shapes: Array,
    scatter: Array,
    spots: Array,
    hex: Array,
    unit: String,
    tool: String,
    fixed: Boolean,
    revision: Number,
  },
  emits: ["move", "pick", "point", "wall"],
  data() {
    return {
      size: [600, 380],
      centre: [0, 0],
      scale: 24,
      fontSize: USUAL_FONT_SIZE,
      userFramed: false,
      reach: TOUCH_RADIUS,
      fingers: new Map(),
      pressed: null,
      moved: null,
      cursor: null,
      wallStart: null,
    };
  },
  mounted() {
    this.observer = new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return;
      this.size = [contentRect.width, contentRect.height];
      this.fontSize = parseFloat(getComputedStyle(this.$refs.ground).fontSize);
      if (!this.userFramed) this.frame();
    });
    this.observer.observe(this.$refs.ground);
  },
  unmounted() {
    this.observer.disconnect();
  },
  watch: {
    revision() {
      if (this.pressed) return;
      if (Date.now() - (this.moved?.time ?? 0) > 400 || this.arrived()) this.moved = null;
      else setTimeout(() => this.pressed || Date.now() - (this.moved?.time ?? 0) < 400 || (this.moved = null), 450);
      if (!this.userFramed && !this.extent.every(this.inView)) this.frame();
    },
    spotsKey() {
      if (!this.pressed) this.frame();
    },
    tool() {
      this.cursor = this.wallStart = null;
    },
  },
  computed: {
    aiming() {
      return this.tool !== "move";
    },
    hint() {
      return HINTS[this.tool];
    },
    sides() {
      return [...new Set(this.tokens.map((token) => token.side))];
    },
    magnified() {
      return this.fontSize / USUAL_FONT_SIZE;
    },
    radius() {
      return Math.min(Math.max(this.scale * 0.42, 7 * this.magnified), 15 * this.magnified);
    },
    spotsKey() {
      return String(this.spots.map((spot) => spot.at));
    },
    extent() {
      const walls = this.walls.flatMap(([from, to]) => [from, to]);
      return [...this.tokens.map((token) => token.at), ...walls, ...[...this.shapes, ...this.areas].flatMap((shape) => shape.outline)];
    },
    grid() {
      const s = this.scale;
      if (this.hex && s >= 10) {
        const [x, y] = this.pixel(this.hex);
        const third = (s * ROW) / 3;
        const path = `M0 ${2 * third}L${s / 2} ${third}L${s} ${2 * third}V${4 * third}L${s / 2} ${5 * third}L0 ${4 * third}Z
          M${s / 2} 0V${third}M${s / 2} ${5 * third}V${6 * third}`;
        return { cell: "hex", step: 1, path, tile: { x, y, width: s, height: 6 * third } };
      }
      const step = [1, 5, 10, 50, 100, 1e3, 1e4].find((each) => each * s >= 10) ?? 1e5;
      const [x, y] = this.pixel([0, 0]);
      return { cell: "square", step, path: `M${step * s} .5H.5V${step * s}`, tile: { x, y, width: step * s, height: step * s } };
    },
    labels() {
      const subjects = [
        ...this.tokens.map((token) => ({ text: token.name, at: this.pixel(this.at(token)), radius: this.radius + 5 })),
        ...this.walls.map((wall) => ({ text: wall[2], at: this.pixel(this.top(wall)), radius: 6 })),
        ...this.areas.map((area) => ({ text: area.label, at: this.pixel(this.highest(area.outline)), radius: 4 })),
      ];
      const [width, height] = ZOOM_BUTTONS.map((each) => each / 2);
      const along = ([from, to]) => Array.from({ length: 13 }, (_, part) => from.map((each, axis) => each + ((to[axis] - each) * part) / 12));
      const obstacles = [
        [this.size[0] - width, height, width, height],
        ...this.spots.map((spot) => [...this.pixel(spot.at), 9, 9]),
        ...this.walls.flatMap(along).map((point) => [...this.pixel(point), 3, 3]),
      ];
      return placeLabels(subjects, obstacles, this.size, this.fontSize, getComputedStyle(document.body).fontFamily);
    },
  },
  methods: {
    pixel([x, y]) {
      return [this.size[0] / 2 + (x - this.centre[0]) * this.scale, this.size[1] / 2 - (y - this.centre[1]) * this.scale];
    },
    under(event) {
      const frame = this.$refs.ground.getBoundingClientRect();
      const [x, y] = [event.clientX - frame.left - frame.width / 2, event.clientY - frame.top - frame.height / 2];
      return [this.centre[0] + x / this.scale, this.centre[1] - y / this.scale];
    },
    snap([x, y]) {
      if (!this.hex) return [Math.round(x), Math.round(y)];
      const row = Math.round((y - this.hex[1]) / ROW);
      const shift = this.hex[0] + (Math.abs(row) % 2) / 2;
      return [Math.round(x - shift) + shift, this.hex[1] + row * ROW];
    },
    // On hexes, up and down zigzag, so that they keep to one column.
    stepped([x, y], [east, north]) {
      if (!this.hex) return this.snap([x + east, y + north]);
      const lean = Math.round((y - this.hex[1]) / ROW) % 2 ? -0.4 : 0.4;
      return this.snap([x + east + (north ? lean : 0), y + north * ROW]);
    },
    top([from, to]) {
      return from[1] > to[1] ? from : to;
    },
    highest(outline) {
      return outline.reduce((one, other) => this.top([one, other]));
    },
    place(point) {
      return `translate(${this.pixel(point)})`;
    },
    points(outline) {
      return outline.map(this.pixel).join(" ");
    },
    inView(point) {
      return this.pixel(point).every((each, axis) => each > 12 && each < this.size[axis] - 12);
    },
    at(token) {
      return this.moved?.name === token.name ? this.moved.to : token.at;
    },
    arrived() {
      const { name, to } = this.moved;
      return this.tokens.some(({ name: other, at }) => other === name && Math.hypot(at[0] - to[0], at[1] - to[1]) < 0.01);
    },
    canMove(token) {
      return token.movable && !this.fixed && !this.aiming;
    },
    sideStyle(side) {
      const index = this.sides.indexOf(side) % BODIES.length;
      return { d: BODIES[index], fill: `var(--side-${index})` };
    },
    describe(token) {
      const [east, north] = this.at(token).map((each) => Number(each.toFixed(1)));
      const states = ["down", "caught", "current"].filter((state) => token[state]);
      return [`${token.name} (${token.side})`, `${east} east`, `${north} north`, ...states].join(", ");
    },
    fit() {
      const spans = [0, 1].map((axis) => {
        const values = this.extent.length ? this.extent.map((point) => point[axis]) : [0];
        return [Math.min(...values), Math.max(...values)];
      });
      this.centre = spans.map(([low, high]) => (low + high) / 2);
      this.scale = Math.min(40 * this.magnified, ...spans.map(([low, high], axis) => Math.max(this.size[axis] - 70, 40) / (high - low + 3)));
      this.userFramed = false;
    },
    // Places to choose from may be a yard apart, so the view closes in until their marks are clear of each other.
    frame() {
      this.fit();
      if (!this.spots.length || this.scale >= SPOT_SCALE) return;
      this.centre = [0, 1].map((axis) => this.spots.reduce((sum, spot) => sum + spot.at[axis], 0) / this.spots.length);
      this.scale = SPOT_SCALE;
    },
    zoom(by) {
      this.scale = Math.min(Math.max(this.scale * by, 1e-4), 120);
      this.userFramed = true;
    },
    // In a crowd the targets overlap, so the nearest token is meant.
    tokenAt([x, y]) {
      const away = (token) => Math.hypot(token.at[0] - x, token.at[1] - y) * this.scale;
      const near = this.tokens.filter((token) => away(token) <= TOUCH_RADIUS);
      return near.sort((one, other) => away(one) - away(other) || other.current - one.current)[0];
    },
    // The second finger of a pinch has come down, or the browser has taken the gesture over.
    endGesture() {
      this.pressed = this.moved = this.wallStart = null;
    },
    cancelPointer(event) {
      this.fingers.delete(event.pointerId);
      this.endGesture();
    },
    pinch(event) {
      const apart = ([one, other]) => Math.max(Math.hypot(one[0] - other[0], one[1] - other[1]), 1);
      const before = apart([...this.fingers.values()]);
      this.fingers.set(event.pointerId, [event.clientX, event.clientY]);
      this.zoom(apart([...this.fingers.values()]) / before);
    },
    press(event) {
      if (event.button) return;
      this.$refs.ground.setPointerCapture(event.pointerId);
      const [from, pixel] = [this.under(event), [event.clientX, event.clientY]];
      if (event.isPrimary) this.fingers.clear();
      if (this.fingers.set(event.pointerId, pixel).size > 1) return this.endGesture();
      this.pressed = { token: this.tokenAt(from), from, pixel, dragged: false };
      if (!this.aiming) return;
      this.cursor = this.snap(this.pressed.from);
      if (this.tool === "wall") this.wallStart ??= this.cursor;
    },
    drag(event) {
      if (this.fingers.has(event.pointerId)) {
        if (this.fingers.size > 1) return this.pinch(event);
        this.fingers.set(event.pointerId, [event.clientX, event.clientY]);
      }
      const [pressed, here] = [this.pressed, this.under(event)];
      if (this.aiming) this.cursor = this.snap(here);
      if (!pressed || this.aiming) return;
      const slack = event.pointerType === "touch" ? 10 : 4;
      pressed.dragged ||= Math.hypot(event.clientX - pressed.pixel[0], event.clientY - pressed.pixel[1]) > slack;
      if (!pressed.dragged) return;
      if (pressed.token && this.canMove(pressed.token)) {
        const to = pressed.token.at.map((each, axis) => each + here[axis] - pressed.from[axis]);
        this.moved = { name: pressed.token.name, to: this.snap(to) };
      } else {
        this.centre = this.centre.map((each, axis) => each + pressed.from[axis] - here[axis]);
        this.userFramed = true;
      }
    },
    release(event) {
      this.fingers.delete(event.pointerId);
      const pressed = this.pressed;
      this.pressed = null;
      if (!pressed) return;
      if (this.aiming) this.mark();
      else if (pressed.token && !pressed.dragged) this.$emit("pick", { name: pressed.token.name });
      else if (this.moved && this.arrived()) this.moved = null;
      else if (this.moved && pressed.token) this.$emit("move", this.moved);
    },
    mark() {
      if (this.tool === "point") return this.$emit("point", { at: this.cursor });
      this.wallStart ??= this.cursor;
      if (String(this.wallStart) === String(this.cursor)) return;
      this.$emit("wall", { from: this.wallStart, to: this.cursor });
      this.wallStart = null;
    },
    moveCursor(event) {
      if (!this.aiming) return;
      this.cursor ??= this.snap(this.centre);
      if (event.key in ARROWS) this.cursor = this.stepped(this.cursor, ARROWS[event.key]);
      else if (event.key === "Enter" || event.key === " ") this.mark();
      else if (event.key === "Escape") this.wallStart = null;
      else return;
      event.preventDefault();
    },
    tokenKey(event, token) {
      if (event.key === "Enter" || event.key === " ") {
        this.$emit("pick", { name: token.name });
      } else if (event.key in ARROWS && this.canMove(token)) {
        // The server's answer to an earlier key must not pull the token back.
        this.moved = { name: token.name, to: this.stepped(this.at(token), ARROWS[event.key]), time: Date.now() };
        this.$emit("move", this.moved);
      } else return;
      event.preventDefault();
    },
  },
};

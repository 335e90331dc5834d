// Real dice, tapped in. What is sent is the taps joined by spaces, or whatever was typed.
const PIPS = { 1: [4], 2: [2, 6], 3: [2, 4, 6], 4: [0, 2, 6, 8], 5: [0, 2, 4, 6, 8], 6: [0, 2, 3, 5, 6, 8] };

export default {
  template: `
    <form class="stack tight dice-pad" @submit.prevent="enter">
      <div v-if="faces.length" :class="['dice-keys', { symbols }]" role="group" aria-label="Faces and symbols">
        <button v-for="face in faces" :key="face" type="button" :aria-label="face" @click="tap(face)">
          <svg v-if="sixSided" viewBox="-1 -1 4 4" aria-hidden="true">
            <circle v-for="pip in pips(face)" :cx="pip % 3" :cy="Math.floor(pip / 3)" r=".36" />
          </svg>
          <template v-else>{{ face }}</template>
          <span v-if="count(face)" class="dice-count" aria-hidden="true">{{ count(face) }}</span>
        </button>
      </div>
      <div class="cluster bottom dice-line">
        <div class="control grow">
          <label class="control-label" :for="$attrs.id + '-shown'">What the dice show</label>
          <input :id="$attrs.id + '-shown'" type="text" autocomplete="off" autocapitalize="none" spellcheck="false"
            :placeholder="faces.length ? 'Tap above, or type it' : ''" v-model="shown">
        </div>
        <q-btn class="btn bare" unelevated icon="backspace" aria-label="Take back the last tap" @click="erase" />
        <q-btn class="btn primary" unelevated no-caps type="submit" label="Enter" :disable="!words.length" />
      </div>
    </form>`,
  props: { faces: Array },
  emits: ["enter"],
  data() {
    return { shown: "" };
  },
  computed: {
    words() {
      return this.shown.split(/\s+/).filter(Boolean);
    },
    sixSided() {
      return this.faces.join("") === "123456";
    },
    symbols() {
      return this.faces.some(isNaN);
    },
  },
  methods: {
    pips(face) {
      return PIPS[face];
    },
    count(face) {
      return this.words.filter((word) => word === face).length;
    },
    tap(face) {
      this.shown = [...this.words, face].join(" ");
    },
    erase() {
      this.shown = this.words.slice(0, -1).join(" ");
    },
    enter() {
      if (this.words.length) this.$emit("enter", this.shown);
    },
  },
};

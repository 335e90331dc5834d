// Real dice, tapped in. What is sent is whatever was typed, then the taps: "3 5 5", or "2 success, threat".
export default {
  template: `
    <form class="stack tight dice-pad" @submit.prevent="enter">
      <div v-if="faces.length" :class="['dice-keys', { symbols }]" role="group" aria-label="Faces and symbols">
        <button v-for="face in faces" :key="face" type="button" :aria-label="face" @click="tap(face)">
          <svg v-if="sixSided" viewBox="-1 -1 4 4" aria-hidden="true">
            <circle v-for="pip in pips[face]" :cx="pip % 3" :cy="Math.floor(pip / 3)" r=".36" />
          </svg>
          <template v-else>
            <svg v-if="icons[face]" class="die" viewBox="0 0 24 24" aria-hidden="true">
              <path :d="icons[face].path" :fill="icons[face].colour" />
            </svg>{{ face }}
          </template>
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
        <q-btn class="btn primary" unelevated no-caps type="submit" label="Enter" :disable="!shown.trim()" />
      </div>
    </form>`,
  props: { faces: Array, pips: Object, icons: Object },
  emits: ["enter"],
  data() {
    return { typed: "", taps: [] };
  },
  computed: {
    shown: {
      get() {
        const counted = (face) => (this.count(face) > 1 ? `${this.count(face)} ${face}` : face);
        const tapped = this.symbols ? [...new Set(this.taps)].map(counted) : this.taps;
        return [this.typed, ...tapped].filter(Boolean).join(this.symbols ? ", " : " ");
      },
      set(typed) {
        [this.typed, this.taps] = [typed, []];
      },
    },
    sixSided() {
      return this.faces.join("") === "123456";
    },
    symbols() {
      return this.faces.some(isNaN);
    },
  },
  methods: {
    count(face) {
      return this.taps.filter((tap) => tap === face).length;
    },
    tap(face) {
      this.taps.push(face);
    },
    erase() {
      if (!this.taps.pop()) this.typed = "";
    },
    enter() {
      if (this.shown.trim()) this.$emit("enter", this.shown);
    },
  },
};

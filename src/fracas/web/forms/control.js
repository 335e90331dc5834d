// One labelled field. It uses the browser's own controls, which phones and screen readers know best.
export default {
  template: `
    <div :class="['control', 'control-' + kind]">
      <label v-if="kind === 'flag'" class="tick">
        <input type="checkbox" v-bind="common" :checked="current" @change="set($event.target.checked)">{{ label }}
      </label>
      <template v-else-if="kind === 'several'">
        <span class="control-label" :id="uid">{{ label }}</span>
        <div class="ticks" role="group" :aria-labelledby="uid">
          <label v-for="[option, words] in options" :key="option" class="tick">
            <input type="checkbox" :checked="ticked.includes(option)" @change="toggle(option)">{{ words }}
          </label>
        </div>
      </template>
      <template v-else>
        <label v-if="!unlabelled" class="control-label" :for="uid">{{ label }}</label>
        <select v-if="kind === 'choice'" v-bind="common" @change="set(options[$event.target.selectedIndex][0])">
          <option v-for="[option, words] in options" :key="option" :selected="option === current">{{ words }}</option>
        </select>
        <div v-else-if="kind === 'number'" class="stepper">
          <button type="button" tabindex="-1" aria-hidden="true" @click="step(-1)">−</button>
          <input type="number" step="any" v-bind="common" :value="typed" :min="least" :max="most" @input="count"
            @blur="restore"
            @keydown.up.prevent="step(1)" @keydown.down.prevent="step(-1)" @keydown.enter="$emit('enter')">
          <button type="button" tabindex="-1" aria-hidden="true" @click="step(1)">+</button>
        </div>
        <textarea v-else-if="kind === 'line'" rows="2" spellcheck="false" v-bind="common" :value="current"
          @input="set($event.target.value)" @keydown.enter.prevent="$emit('enter')"></textarea>
        <template v-else>
          <input type="text" autocomplete="off" spellcheck="false" v-bind="common" :value="current"
            :list="options.length ? uid + '-list' : null" @input="set($event.target.value)" @keydown.enter="$emit('enter')">
          <datalist v-if="options.length" :id="uid + '-list'"><option v-for="[option] in options" :value="option" /></datalist>
        </template>
      </template>
      <div v-if="unreadable" class="control-mistake" role="alert">This is not a number.</div>
      <div v-else-if="mistake" class="field-mistake" :id="uid + '-mistake'">{{ mistake }}</div>
      <div v-if="help" class="control-help" :id="uid + '-help'">{{ help }}</div>
    </div>`,
  props: {
    kind: String,
    label: String,
    unlabelled: Boolean,
    help: String,
    mistake: String,
    placeholder: String,
    options: Array,
    least: Number,
    most: Number,
    value: null,
    revision: Number,
  },
  emits: ["edit", "enter"],
  data() {
    return { current: this.value ?? null, typed: this.value ?? "", unreadable: false };
  },
  computed: {
    uid() {
      return this.$attrs.id + "-field";
    },
    common() {
      return {
        id: this.uid,
        placeholder: this.placeholder || null,
        "aria-label": this.unlabelled ? this.label : null,
        "aria-describedby": this.mistake ? this.uid + "-mistake" : this.help ? this.uid + "-help" : null,
        "aria-invalid": this.unreadable || Boolean(this.mistake) || null,
      };
    },
    ticked() {
      return this.current ?? [];
    },
  },
  watch: {
    // Only a deliberate change by the server replaces what is being typed.
    revision() {
      this.current = this.value ?? null;
      this.typed = this.value ?? "";
    },
  },
  methods: {
    set(value) {
      this.current = value;
      this.$emit("edit", { value });
    },
    count({ target }) {
      this.typed = target.value;
      this.unreadable = target.validity.badInput;
      if (!this.unreadable) this.set(target.value === "" ? null : Number(target.value));
    },
    // The browser does not give out text that is no number, so the field goes back to the one that counts.
    restore({ target }) {
      if (this.unreadable) target.value = this.typed = this.current ?? "";
      this.unreadable = false;
    },
    step(by) {
      const from = this.current ?? (Number(this.placeholder) || 0);
      this.typed = Math.min(Math.max(Number((from + by).toFixed(6)), this.least ?? -Infinity), this.most ?? Infinity);
      this.set(this.typed);
    },
    toggle(option) {
      this.set(this.ticked.includes(option) ? this.ticked.filter((each) => each !== option) : [...this.ticked, option]);
    },
  },
};

// Where the map's labels go. All sizes are in pixels, and a box is [x, y, half its width, half its height].
const LONGEST = 20;
// Best first: below, above, beside, then the diagonals.
const ANGLES = [90, 270, 0, 180, 45, 135, 315, 225, 68, 112, 292, 248, 22, 158, 338, 202].map((each) => (each * Math.PI) / 180);
const GAPS = [1, 14, 28, 44, 62, 82, 104, 130, 160];
const ruler = document.createElement("canvas").getContext("2d");

// The end of a name is kept, since that is where "Stormtrooper 2" differs from "Stormtrooper 3".
function shortened(name) {
  const letters = [...name];
  return letters.length > LONGEST ? `${letters.slice(0, LONGEST - 7).join("")}…${letters.slice(-6).join("")}` : name;
}

function overlap([x, y, width, height], [otherX, otherY, otherWidth, otherHeight]) {
  const across = width + otherWidth - Math.abs(x - otherX);
  return across > 0 ? across * Math.max(height + otherHeight - Math.abs(y - otherY), 0) : 0;
}

// Each subject is { text, at, radius }. Every one that is in view gets a label, inside the frame and
// clear of the subjects, the obstacles and the other labels. One that had to go far gets a line to its subject.
export function placeLabels(subjects, obstacles, size, fontSize, fontFamily) {
  ruler.font = `${fontSize}px ${fontFamily}`;
  const taken = [...obstacles, ...subjects.map(({ at, radius }) => [...at, radius - 3, radius - 3])];
  const inView = ({ at }) => at.every((each, axis) => each >= 0 && each <= size[axis]);
  return subjects.filter(inView).map(({ text, at, radius }) => {
    const words = shortened(text);
    const halves = [ruler.measureText(words).width / 2 + 2, (fontSize * 2) / 3];
    let best = { covered: Infinity };
    search: for (const gap of GAPS) {
      for (const angle of ANGLES) {
        const toward = [Math.cos(angle), Math.sin(angle)];
        const centre = at.map((each, axis) => {
          const wanted = each + toward[axis] * (radius + gap + halves[axis]);
          return Math.min(Math.max(wanted, halves[axis]), size[axis] - halves[axis]);
        });
        const box = [...centre, ...halves];
        const covered = taken.reduce((sum, other) => sum + overlap(box, other), 0);
        if (covered < best.covered) best = { covered, box, far: gap > GAPS[0] };
        if (!covered) break search;
      }
    }
    taken.push(best.box);
    const [x, y] = best.box;
    const edge = at.map((each, axis) => Math.min(Math.max(each, best.box[axis] - halves[axis]), best.box[axis] + halves[axis]));
    return { words, x, y, line: best.far ? [at, edge].join(" ") : null };
  });
}

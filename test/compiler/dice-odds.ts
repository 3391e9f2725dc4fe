// The chance of each total of a roll, by brute force.

function add(chances, total, chance) {
  chances.set(total, (chances.get(total) ?? 0) + chance);
}

/** Goes through every way in which the dice can fall. A negative `kept` keeps the lowest. */
export function keptChances(count, sides, kept) {
  const chances = new Map();
  const ways = sides ** count;
  for (let way = 0; way < ways; way++) {
    const faces = [];
    for (let die = 0; die < count; die++) faces.push((Math.floor(way / sides ** die) % sides) + 1);
    faces.sort((a, b) => (kept > 0 ? b - a : a - b));
    add(
      chances,
      faces.slice(0, Math.abs(kept)).reduce((total, face) => total + face),
      1 / ways,
    );
  }
  return chances;
}

export function explodingChances(count, sides) {
  let chances = new Map([[0, 1]]);
  for (let die = 0; die < count; die++) {
    const next = new Map();
    for (const [total, chance] of chances) {
      for (let tops = 0; tops < 60; tops++) {
        for (let face = 1; face < sides; face++) add(next, total + tops * sides + face, chance / sides ** (tops + 1));
      }
    }
    chances = next;
  }
  return chances;
}

class: CardDrawGame
signature: double winChance(int target, int[] count)
limits: {time: 2s, memory: 256MB}
tolerance: 1e-9
constraints:
  target: {min: 0, max: 50}
  count: {length: [1, 20], min: 0, max: 100}
note: We ship 7 of the 143 archived cases; the other 136 could not be obtained.
note_about: archived.yaml

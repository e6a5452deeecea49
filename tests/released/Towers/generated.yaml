# cpjudge generate -p Towers --count 2 --seed 1
# Written by that command, with the answers of reference.py. Checksum of the rest: 3a6dc484
- name: 0
  args: {heights: [1], K: 1}
  expected: 1
- name: 1
  args: {heights: [2], K: 1}
  expected: 2

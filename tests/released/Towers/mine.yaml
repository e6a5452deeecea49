- name: mine-1
  args: {heights: [3, 8], K: 1}
  expected: 8
  note: Expected value by reference.py
- name: stress-1
  args: {heights: [2], K: 1}
  expected: 2
  note: WA under stress with seed 1. Expected value by reference.py. The input may be illegal

- name: stress-1
  args: {"on": [""], "n": 0, c: "a"}
  expected: 0.5
  note: WA under stress with seed 1. Expected value by reference.py

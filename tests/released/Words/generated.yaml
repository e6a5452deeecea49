# cpjudge generate -p Words --count 1 --seed 1
# Written by that command, with the answers of reference.py. Checksum of the rest: 31f4bb51
- name: 0
  args: {"on": [], "n": -2, c: "c"}
  expected: 0.0

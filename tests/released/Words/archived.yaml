- name: 0
  args: {"on": ["no", "#"], "n": 1000000000000, c: "#"}
  expected: 1.0e-05
- name: 1
  args:
    "on": [
      "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa",
      "bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb"]
    "n": -5
    c: "\\"
  expected: 2.0

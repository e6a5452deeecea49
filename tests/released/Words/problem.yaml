class: Words
signature: double weigh(String[] on, long n, char c)
limits: {time: 3s, memory: 128MB}
tolerance: {absolute: 1.0e-6}
python_arrays: tuple
constraints:
  "on": {length: [0, 50], alphabet: "a-z#"}
  "n": {min: -5, max: 1000000000000}
unchecked_constraints:  # no rule above says these; valid() in problem.py can
  - "n will be even or odd."

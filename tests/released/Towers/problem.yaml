class: Towers
signature: int tallest(int[] heights, int K)
limits: {time: 3s, memory: 128MB}
python_arrays: tuple
# The statement accepts any of several answers, but a case accepts only its own.
# To accept the others, define check(args, expected, actual) in problem.py.
several_answers: true
constraints:
  heights: {length: [1, 5], min: 1, max: 99}
  K: {min: 1, max: len(heights)}
unchecked_constraints:  # no rule above says these; valid() in problem.py can
  - "No tower will cast a shadow on another."

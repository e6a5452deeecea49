interface: stdio
input: "n"
constraints:
  n: {min: 1, max: 99}

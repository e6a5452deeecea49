- name: 0
  args: {heights: [4, 9, 2], K: 1}
  expected: 9
- name: 1
  args: {heights: [5, 7], K: 2}
  expected: 5

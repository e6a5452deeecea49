# Cases 0 to 6 are 7 of TopCoder's 143, under the judge's numbers, digit for digit.
- name: 0
  args: {target: 3, count: [0, 3]}
  expected: 1.0
- name: 1
  args: {target: 10, count: [3, 3]}
  expected: 0.0
- name: 2
  args: {target: 3, count: [1, 3]}
  expected: 1.0
- name: 3
  args: {target: 6, count: [1, 1, 3]}
  expected: 0.7000000000000001
- name: 4
  args:
    target: 12
    count: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19, 20]
  expected: 0.003681666273366085
- name: 5
  args: {target: 3, count: [0, 0, 0, 2]}
  expected: 0.0
- name: 6
  args: {target: 0, count: [3, 3]}
  expected: 0.39999999999999997

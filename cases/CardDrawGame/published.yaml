# Example 6 of the statement as contestants saw it, digit for digit. It is not among the archived
# cases, because its number among the judge's 143 is unknown. Source: the tests that an editor
# plugin made, in srm/771-810/775/CardDrawGame.cpp of https://github.com/kmjp/procon
- name: last-example
  args: {target: 5, count: [1, 2, 1, 1, 1]}
  expected: 0.6333333333333331

name: Digits
type: scoring
uuid: 145dc0ae-0d86-4b45-bbe1-54e26c96489b
limits:
  memory: 256
grading:
  show_test_data_groups: true

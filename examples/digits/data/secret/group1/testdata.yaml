on_reject: break
accept_score: 10
range: 0 10
grader_flags: min
input_validator_flags: "9"

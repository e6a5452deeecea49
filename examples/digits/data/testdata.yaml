on_reject: continue
range: 0 100
grader_flags: ignore_sample
input_validator_flags: "1000000000000000"

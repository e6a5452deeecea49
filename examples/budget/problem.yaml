problem_format_version: 2025-09
type: pass-fail
name: Budget
uuid: f345dcdd-3f7d-487c-b1ab-85da5cc7b431
limits:
  time_limit: 1.0
  memory: 256

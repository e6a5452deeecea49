interface: stdio
name: A. Twice
url: "https://judge.example/practice/a"
limits: {time: 1.5s, memory: 128MB}

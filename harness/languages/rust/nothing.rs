// Stands in for a lib target that a program does not use, which cargo would otherwise find.
